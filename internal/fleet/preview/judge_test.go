package preview_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/preview"
)

func TestUnnamedRulesSeeQuantitiesAsStored(t *testing.T) {
	for require, want := range map[string]v1beta1.Verdict{"Contains": v1beta1.VerdictCompliant, "Absent": v1beta1.VerdictNonCompliant} {
		policy, quota := &v1beta1.FleetPolicy{}, &unstructured.Unstructured{}
		for text, into := range map[string]any{
			`{spec: {rules: [{name: a, require: ` + require + `, object: {apiVersion: v1, kind: ResourceQuota, metadata: {namespace: a}, spec: {hard: {memory: 1Gi}}}}]}}`: policy,
			`{apiVersion: v1, kind: ResourceQuota, metadata: {name: a, namespace: a}, spec: {hard: {memory: 1024Mi}}}`:                                                     quota,
		} {
			if err := yaml.Unmarshal([]byte(text), into); err != nil {
				t.Fatal(err)
			}
		}
		files := preview.NewFiles([]*unstructured.Unstructured{quota}, "default")
		if got := preview.Judge(t.Context(), policy, &v1beta1.MemberCluster{}, files, files); got.Verdict != want {
			t.Errorf("%s: want %s, got %+v", require, want, got)
		}
	}
}
