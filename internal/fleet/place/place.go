// Package place decides which clusters a policy goes to, and sums up what they report. It is pure.
package place

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/purser-dev/purser/api/v1beta1"
)

// Decision is where a policy goes.
type Decision struct {
	// Modes has the policy's mode on each placed cluster.
	Modes map[string]v1beta1.PolicyMode
	// Sources counts the clusters by what placed them.
	Sources []v1beta1.PlacementStatus
	// LeftOut says why the other clusters were not placed.
	LeftOut string
}

// Decide places a policy. Holders are the clusters that have it now, which numberOfClusters prefers.
// Whether a cluster is live plays no part: a silent cluster stays placed.
func Decide(policy *v1beta1.FleetPolicy, clusters []v1beta1.MemberCluster, holders map[string]bool) (Decision, error) {
	switch {
	case policy.Spec.Disabled:
		return Decision{LeftOut: "spec.disabled is set"}, nil
	case policy.Spec.Placement == nil:
		return Decision{LeftOut: "the policy has no spec.placement"}, nil
	}
	names, leftOut, err := choose(policy, policy.Spec.Placement, clusters, holders)
	if err != nil {
		return Decision{}, fmt.Errorf("spec.placement.%w", err)
	}
	decision := Decision{Modes: make(map[string]v1beta1.PolicyMode, len(names)), LeftOut: leftOut}
	var count int32
	for _, name := range names {
		decision.Modes[name] = policy.Spec.Mode
		count++
	}
	decision.Sources = []v1beta1.PlacementStatus{{Clusters: count}}
	return decision, nil
}

func choose(policy *v1beta1.FleetPolicy, placement *v1beta1.Placement, clusters []v1beta1.MemberCluster, holders map[string]bool) ([]string, string, error) {
	selector := labels.Everything()
	if placement.ClusterSelector != nil {
		var err error
		if selector, err = metav1.LabelSelectorAsSelector(placement.ClusterSelector); err != nil {
			return nil, "", fmt.Errorf("clusterSelector: %w", err)
		}
	}
	var chosen []string
	leftOut := map[string][]string{}
	leave := func(why string, names ...string) { leftOut[why] = append(leftOut[why], names...) }
	unknown := make(map[string]bool, len(placement.ClusterNames))
	for _, name := range placement.ClusterNames {
		unknown[name] = true
	}
	for i := range clusters {
		cluster := &clusters[i]
		named := placement.ClusterNames == nil || unknown[cluster.Name]
		delete(unknown, cluster.Name)
		switch {
		case !named:
			leave("not in clusterNames", cluster.Name)
		case !selector.Matches(labels.Set(cluster.Labels)):
			leave("not matched by clusterSelector", cluster.Name)
		case !Admits(cluster, policy.Namespace):
			leave(fmt.Sprintf("namespace %s is not in the MemberCluster's spec.policyNamespaces", policy.Namespace), cluster.Name)
		default:
			chosen = append(chosen, cluster.Name)
		}
	}
	for name := range unknown {
		leave("no such MemberCluster", name)
	}
	if limit := placement.NumberOfClusters; limit != nil && int(*limit) < len(chosen) {
		rank(chosen, policy.Namespace+"/"+policy.Name, holders)
		leave("beyond numberOfClusters", chosen[*limit:]...)
		chosen = chosen[:*limit]
	}
	return chosen, explain(leftOut), nil
}

// Admits reports whether the policies of a hub namespace may land on a cluster.
func Admits(cluster *v1beta1.MemberCluster, namespace string) bool {
	return slices.ContainsFunc(cluster.Spec.PolicyNamespaces, func(n v1beta1.PolicyNamespace) bool { return n.Name.Matches(namespace) })
}

// rank puts holders first, so that a new cluster displaces none. The hash spreads policies over the fleet.
func rank(names []string, policy string, holders map[string]bool) {
	keys := make(map[string]string, len(names))
	for _, name := range names {
		sum := sha256.Sum256([]byte(policy + "/" + name))
		keys[name] = "1" + string(sum[:])
		if holders[name] {
			keys[name] = "0" + string(sum[:])
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(keys[a], keys[b]) })
}

func explain(leftOut map[string][]string) string {
	if len(leftOut) == 0 {
		return "there is no MemberCluster; add one with purser join"
	}
	parts := make([]string, 0, len(leftOut))
	for why, names := range leftOut {
		parts = append(parts, why+": "+Some(names))
	}
	slices.Sort(parts)
	return strings.Join(parts, "; ")
}

// Some names the first three clusters of a list and counts the rest.
func Some(names []string) string {
	const shown = 3
	names = slices.Sorted(slices.Values(names))
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Prunes reports whether withdrawing a policy that runs in this mode can delete anything.
func Prunes(mode v1beta1.PolicyMode, content *v1beta1.PolicyContent) bool {
	if mode != v1beta1.ModeEnforce {
		return false
	}
	// The policy's own setting counts even if no rule uses it: it also covers rules that have just left.
	deletes := func(prune v1beta1.PrunePolicy) bool {
		return prune == v1beta1.PruneCreated || prune == v1beta1.PruneAll
	}
	return deletes(content.Prune) || slices.ContainsFunc(content.Rules, func(rule v1beta1.PolicyRule) bool { return deletes(rule.Prune) })
}

// NeedsApproval reports whether pruning on so many of a policy's clusters at once has to wait for consent.
func NeedsApproval(pruned, holders int) bool { return pruned > 3 && 2*pruned > holders }
