package place_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/place"
)

// Every run draws the same cases, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

func cluster(name, env string, admitted v1beta1.NamespacePattern) v1beta1.MemberCluster {
	return v1beta1.MemberCluster{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"env": env}},
		Spec:       v1beta1.MemberClusterSpec{PolicyNamespaces: []v1beta1.PolicyNamespace{{Name: admitted}}},
	}
}

func TestDecide(t *testing.T) {
	clusters := []v1beta1.MemberCluster{cluster("a", "prod", "*"), cluster("b", "prod", "platform"), cluster("c", "dev", "*"), cluster("d", "prod", "other")}
	for spec, want := range map[string]struct{ placed, why string }{
		`{}`:                               {"", "no spec.placement"},
		`placement: {clusterSelector: {}}`: {"a b c", "spec.policyNamespaces: d"},
		`{disabled: true, placement: {clusterSelector: {}}}`:                             {"", "disabled"},
		`placement: {clusterSelector: {matchLabels: {env: prod}}}`:                       {"a b", "clusterSelector: c"},
		`placement: {clusterSelector: {matchLabels: {env: prod}}, clusterNames: [b, c]}`: {"b", "not in clusterNames: a, d"},
		`placement: {clusterNames: [x]}`:                                                 {"", "no such MemberCluster: x"},
		`placement: {clusterNames: []}`:                                                  {"", "a, b, c and 1 more"},
		// The choice is frozen: an upgrade must not move policies.
		`placement: {numberOfClusters: 1}`: {"c", "beyond numberOfClusters"},
	} {
		policy := &v1beta1.FleetPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: "platform", Name: "base"}}
		if err := yaml.UnmarshalStrict([]byte(spec), &policy.Spec); err != nil {
			t.Fatal(err)
		}
		decision, err := place.Decide(policy, place.Fleet{Clusters: clusters})
		placed := strings.Join(slices.Sorted(maps.Keys(decision.Modes)), " ")
		if err != nil || placed != want.placed || !strings.Contains(decision.LeftOut(), want.why) {
			t.Errorf("%s: want %+v, got %q, %q, %v", spec, want, placed, decision.LeftOut(), err)
		}
	}
}

func TestANewClusterDisplacesNone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.Int32Range(0, 5).Draw(t, "limit")
		policy := &v1beta1.FleetPolicy{Spec: v1beta1.FleetPolicySpec{Placement: &v1beta1.Placement{NumberOfClusters: &limit}}}
		var clusters []v1beta1.MemberCluster
		holders := map[string]v1beta1.PolicyMode{}
		for _, name := range rapid.SliceOfDistinct(rapid.StringMatching(`[a-z]{3}`), rapid.ID).Draw(t, "names") {
			clusters = append(clusters, cluster(name, "", "*"))
			decision, err := place.Decide(policy, place.Fleet{Clusters: clusters, Holders: holders})
			maps.Copy(holders, decision.Modes)
			if want := min(int(limit), len(clusters)); err != nil || len(decision.Modes) != want || len(holders) != want {
				t.Fatalf("want the same %d clusters throughout, got %v after %v, %v", want, decision.Modes, holders, err)
			}
		}
	})
}

func TestNeedsApproval(t *testing.T) {
	for counts, want := range map[[2]int]bool{{3, 3}: false, {4, 4}: true, {4, 7}: true, {4, 8}: false} {
		if got := place.NeedsApproval(counts[0], counts[1]); got != want {
			t.Errorf("pruning on %d of %d clusters: got %t", counts[0], counts[1], got)
		}
	}
}

func TestSummarizeGivesTheReason(t *testing.T) {
	for reports, want := range map[string]string{
		"":                                    "NoClustersPlaced Pending",
		"Enforce/Compliant":                   "Propagated Compliant",
		"Inform/NonCompliant Inform/Error":    "Propagated Error",
		"Enforce/Compliant Enforce/Pending":   "Progressing Pending",
		"Inform/Stale Inform/Pending":         "ClustersStale Stale",
		"Enforce/Stale Enforce/NonCompliant":  "EnforcementFailed NonCompliant",
		"Enforce/Pending Inform/NonCompliant": "Progressing NonCompliant",
	} {
		var list []place.Report
		for report := range strings.FieldsSeq(reports) {
			mode, verdict, _ := strings.Cut(report, "/")
			list = append(list, place.Report{Mode: v1beta1.PolicyMode(mode), Verdict: v1beta1.Verdict(verdict)})
		}
		if summary := place.Summarize(list, ""); summary.Reason+" "+string(summary.Worst) != want {
			t.Errorf("%q: want %s, got %+v", reports, want, summary)
		}
	}
}

func TestBindings(t *testing.T) {
	const prod, all = `placement: {clusterSelector: {matchLabels: {env: prod}}}`, `placement: {clusterSelector: {}}`
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct{ policy, binding, want, why string }{
		{``, `policies: [base], ` + prod, "a:Inform b:Inform", "binding extra's clusterSelector: c"},
		{``, `policies: [other], ` + prod, "", "no PolicyBinding places it"},
		{``, `policySelector: {matchLabels: {tier: one}}, mode: Enforce, ` + all, "a:Enforce b:Enforce c:Enforce", "policyNamespaces: d"},
		{prod, `policies: [base], mode: Enforce, restricted: true, placement: {clusterNames: [b, c]}`, "a:Inform b:Enforce", ""},
		{`mode: Enforce`, `policies: [base], placement: {clusterNames: [c]}`, "c:Enforce", ""},
		{``, `policies: [base], exclusions: [{policy: base, clusters: [a], reason: frozen}], ` + prod, "b:Inform", "excluded by binding extra (frozen): a"},
		{``, `policies: [base], exclusions: [{policy: other, clusters: [a]}], ` + prod, "a:Inform b:Inform", ""},
		{``, `policies: [base], exclusions: [{clusters: [a], until: "2030-01-01T00:00:00Z"}], ` + prod, "a:Inform b:Inform", ""},
		{prod, `policies: [base], mode: Enforce, exclusions: [{clusters: [a]}], ` + prod, "a:Inform b:Enforce", ""},
		{prod, `policies: [base], exclusions: [{clusters: [a], until: "2030-01-01T00:00:01Z"}]`, "b:Inform", "excluded"},
		{``, `policies: [base], suspend: true, mode: Enforce, ` + prod, "c:Enforce", ""},
		{``, `policies: [base], placement: {clusterSelector: {matchLabels: {"not a key": x}}}`, "", "no PolicyBinding places it"},
	} {
		metadata := metav1.ObjectMeta{Namespace: "platform", Name: "base", Labels: map[string]string{"tier": "one"}}
		policy, binding := &v1beta1.FleetPolicy{ObjectMeta: metadata}, v1beta1.PolicyBinding{ObjectMeta: metav1.ObjectMeta{Namespace: "platform", Name: "extra"}}
		for text, spec := range map[string]any{"{" + c.policy + "}": &policy.Spec, "{" + c.binding + "}": &binding.Spec} {
			if err := yaml.UnmarshalStrict([]byte(text), spec); err != nil {
				t.Fatal(err)
			}
		}
		decision, err := place.Decide(policy, place.Fleet{
			Clusters: []v1beta1.MemberCluster{cluster("a", "prod", "*"), cluster("b", "prod", "*"), cluster("c", "dev", "*"), cluster("d", "prod", "other")},
			Bindings: []v1beta1.PolicyBinding{binding}, Holders: map[string]v1beta1.PolicyMode{"c": v1beta1.ModeEnforce}, Now: now,
		})
		if got := strings.Trim(strings.TrimPrefix(fmt.Sprint(decision.Modes), "map"), "[]"); err != nil || got != c.want || !strings.Contains(decision.LeftOut(), c.why) {
			t.Errorf("%+v: got %q, %q, %v", c, got, decision.LeftOut(), err)
		}
		if expires := strings.Contains(c.binding, ":01Z"); expires != decision.Expires.Equal(now.Add(time.Second)) {
			t.Errorf("%+v: the decision expires at %s", c, decision.Expires)
		}
	}
}
