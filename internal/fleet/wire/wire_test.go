package wire_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/wire"
)

func TestDerivedNamesAreFrozen(t *testing.T) {
	spec := &v1beta1.FleetPolicySpec{Mode: v1beta1.ModeEnforce, PolicyContent: v1beta1.PolicyContent{Prune: v1beta1.PruneNever, Rules: []v1beta1.PolicyRule{
		{Name: "a", Require: v1beta1.RequireApplied, Object: runtime.RawExtension{Raw: []byte(`{"apiVersion":"v1","kind":"ConfigMap"}`)}},
	}}}
	long := strings.Repeat("a", 253)
	for _, c := range [][2]string{
		{wire.Namespace("eu-1"), "purser-cluster-eu-1"},
		{wire.ReplicaName("platform", "base.v2"), "platform.base.v2"},
		{wire.ReplicaName("platform", long)[235:], "aaaaa-234042e26e3b"},
		{wire.RootLabel("platform", long), "platform." + long[:41] + "-234042e26e3b"},
		{wire.Revision(spec), "f32c7ca4"},
		{wire.Clip("aaaéé", 6), "aaa..."},
		{wire.Clip("aaééé", 6), "aa..."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
