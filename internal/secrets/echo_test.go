package secrets

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestOnlyTheCreatedVersionIsAnEcho(t *testing.T) {
	set := client.ObjectKey{Namespace: "shop", Name: "shop"}
	for _, c := range []struct {
		name, created       string
		watchFirst, newPass bool
		passes              int
	}{
		{name: "an echo", created: "7"},
		{name: "an echo before the answer", created: "7", watchFirst: true},
		{name: "edited since", created: "6", passes: 1},
		{name: "someone else was faster", watchFirst: true, passes: 1},
		{name: "another pass has begun", created: "7", newPass: true, passes: 1},
	} {
		var e echoes
		passes, answered := 0, e.expect(set, "shop-db")
		if !c.watchFirst {
			answered(c.created)
		}
		if c.newPass {
			e.forget(set)
		}
		e.appeared(set, "shop-db", "7", func() { passes++ })
		if c.watchFirst {
			answered(c.created)
		}
		if passes != c.passes || len(e.bySet) > 0 {
			t.Errorf("%s: %d passes, want %d; still expected: %v", c.name, passes, c.passes, e.bySet)
		}
	}
}
