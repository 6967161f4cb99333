package place_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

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
		decision, err := place.Decide(policy, clusters, nil)
		placed := strings.Join(slices.Sorted(maps.Keys(decision.Modes)), " ")
		if err != nil || placed != want.placed || !strings.Contains(decision.LeftOut, want.why) {
			t.Errorf("%s: want %+v, got %q, %q, %v", spec, want, placed, decision.LeftOut, err)
		}
	}
}

func TestANewClusterDisplacesNone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.Int32Range(0, 5).Draw(t, "limit")
		policy := &v1beta1.FleetPolicy{Spec: v1beta1.FleetPolicySpec{Placement: &v1beta1.Placement{NumberOfClusters: &limit}}}
		var clusters []v1beta1.MemberCluster
		holders := map[string]bool{}
		for _, name := range rapid.SliceOfDistinct(rapid.StringMatching(`[a-z]{3}`), rapid.ID).Draw(t, "names") {
			clusters = append(clusters, cluster(name, "", "*"))
			decision, err := place.Decide(policy, clusters, holders)
			for placed := range decision.Modes {
				holders[placed] = true
			}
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

func TestStatusStaysUnder4KB(t *testing.T) {
	var reports []place.Report
	for i := range 1000 {
		reports = append(reports, place.Report{Cluster: fmt.Sprintf("%048d", i), Mode: v1beta1.ModeEnforce, Verdict: v1beta1.VerdictNonCompliant, Message: strings.Repeat("x", 1024)})
	}
	summary := place.Summarize(reports, "")
	long := metav1.Condition{Type: "Reconciling", Status: "False", ObservedGeneration: 1000, LastTransitionTime: metav1.Now(), Reason: summary.Reason, Message: summary.Message}
	short := long
	short.Message = "1000 of 1000 placed clusters comply with revision 5d41402a"
	text, err := json.Marshal(v1beta1.FleetPolicyStatus{
		Status:   v1beta1.Status{ObservedGeneration: 1000, Conditions: []metav1.Condition{long, long, short}},
		Revision: "5d41402a", Clusters: &summary.Counts, Problems: summary.Problems, Placement: []v1beta1.PlacementStatus{{Clusters: 1000}},
	})
	if err != nil || len(text) > 4000 || len(summary.Problems) != 10 {
		t.Errorf("the status has %d bytes and %d problems, %v", len(text), len(summary.Problems), err)
	}
}
