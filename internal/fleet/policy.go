package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/fleet/match"
	"github.com/purser-dev/purser/internal/fleet/place"
	"github.com/purser-dev/purser/internal/fleet/wire"
)

// +kubebuilder:rbac:groups=purser.dev,resources=fleetpolicies,verbs=get;list;watch;patch,roleName=purser-operator-fleet
// +kubebuilder:rbac:groups=purser.dev,resources=fleetpolicies/status,verbs=update,roleName=purser-operator-fleet

// writers is how many replicas one pass writes at a time.
const writers = 16

type policyPass = converge.Pass[*v1beta1.FleetPolicy]

// policies replicates each FleetPolicy and sums up the replicas' verdicts. One pass covers all of a policy's
// clusters, because approval, and a rollout, are decisions about the set.
type policies struct {
	hub
	pace   pace
	recent recent
}

// view is the fleet as one policy sees it. Its objects belong to the caches and must not be changed.
type view struct {
	clusters []v1beta1.MemberCluster
	// replicas has summaries, by cluster. A cluster that has left the fleet has none: its replica goes with its
	// namespace and is never withdrawn.
	replicas map[string]*v1beta1.ReplicatedPolicy
	// open has the clusters whose namespace can take replicas.
	open map[string]bool
}

func (v view) holders() map[string]bool {
	holders := make(map[string]bool, len(v.replicas))
	for cluster, replica := range v.replicas {
		if !replica.Spec.Withdrawn {
			holders[cluster] = true
		}
	}
	return holders
}

func (p *policies) Sync(ctx context.Context, pass *policyPass) error {
	root := pass.Object
	if err := validate(root); err != nil {
		return refuse(pass, err)
	}
	v, err := p.gather(ctx, pass)
	if err != nil {
		return err
	}
	decision, err := place.Decide(root, v.clusters, v.holders())
	if err != nil {
		return refuse(pass, err)
	}
	deliveries := plan(root, decision)
	if pass.Suspended() {
		return reportFrozen(pass, v, deliveries)
	}

	if err := pass.Hold(ctx, true); err != nil {
		return err
	}
	failures := p.propagate(ctx, pass, v, deliveries)
	withdrawal := p.withdrawUnplaced(ctx, pass, v, decision.Modes)

	summary := report(pass, v, deliveries, failures, decision)
	switch {
	case len(failures) > 0:
		return firstFailure("writing", failures)
	case withdrawal != nil:
		return withdrawal
	case summary.Reason != v1beta1.ReasonPropagated:
		return converge.Waiting(summary.Reason, "%s", summary.Message)
	}
	pass.Ready(summary.Reason, "%s", summary.Message)
	return nil
}

func validate(root *v1beta1.FleetPolicy) error {
	if cluster, reserved := wire.ClusterOf(root.Namespace); reserved {
		return fmt.Errorf("namespace %s is reserved for the replicas of cluster %s; create the FleetPolicy in another", root.Namespace, cluster)
	}
	for _, rule := range root.Spec.Rules {
		if _, err := match.Compile(rule); err != nil {
			return err
		}
	}
	return nil
}

func (p *policies) gather(ctx context.Context, pass *policyPass) (view, error) {
	name := replicaName(pass.Object)
	if pass.Forced() {
		p.recent.forget(name)
	}
	unseen := p.recent.unseen(name)
	if len(unseen) > 0 {
		pass.After(recentFor)
	}
	var clusters v1beta1.MemberClusterList
	if err := p.Client.List(ctx, &clusters, client.UnsafeDisableDeepCopy); err != nil {
		return view{}, fmt.Errorf("listing MemberClusters: %w", err)
	}
	var replicas v1beta1.ReplicatedPolicyList
	if err := p.narrow.List(ctx, &replicas, client.MatchingFields{byReplicaName: name}, client.UnsafeDisableDeepCopy); err != nil {
		return view{}, fmt.Errorf("listing replicas: %w", err)
	}
	return newView(clusters.Items, append(replicas.Items, unseen...)), nil
}

// newView takes the last of several replicas in one namespace.
func newView(clusters []v1beta1.MemberCluster, replicas []v1beta1.ReplicatedPolicy) view {
	byNamespace := make(map[string]*v1beta1.ReplicatedPolicy, len(replicas))
	for i := range replicas {
		byNamespace[replicas[i].Namespace] = &replicas[i]
	}
	v := view{replicas: make(map[string]*v1beta1.ReplicatedPolicy, len(replicas)), open: make(map[string]bool, len(clusters))}
	v.clusters = slices.DeleteFunc(clusters, func(c v1beta1.MemberCluster) bool { return !c.DeletionTimestamp.IsZero() })
	for i := range v.clusters {
		name := v.clusters[i].Name
		v.open[name] = v.clusters[i].Status.Namespace != ""
		if replica := byNamespace[wire.Namespace(name)]; replica != nil {
			v.replicas[name] = replica
		}
	}
	return v
}

// plan says what each placed cluster's replica should hold.
func plan(root *v1beta1.FleetPolicy, decision place.Decision) map[string]delivery {
	revision, digest := wire.Revision(&root.Spec), wire.Digest(&root.Spec.PolicyContent)
	deliveries := make(map[string]delivery, len(decision.Modes))
	for cluster, mode := range decision.Modes {
		deliveries[cluster] = delivery{
			spec:   v1beta1.ReplicatedPolicySpec{Revision: revision, Mode: mode, Content: &root.Spec.PolicyContent},
			digest: digest,
		}
	}
	return deliveries
}

// propagate writes the replicas that differ, and returns the failures by cluster.
func (p *policies) propagate(ctx context.Context, pass *policyPass, v view, deliveries map[string]delivery) map[string]error {
	var behind []string
	for cluster, d := range deliveries {
		if v.open[cluster] && !d.matches(pass.Object, v.replicas[cluster]) {
			behind = append(behind, cluster)
		}
	}
	return writeEach(pass.Object, behind, func(cluster string) error {
		return p.deliver(ctx, pass.Owner(), cluster, deliveries[cluster], v.replicas[cluster])
	})
}

// withdrawUnplaced withdraws the policy from the clusters that hold it and are not placed.
func (p *policies) withdrawUnplaced(ctx context.Context, pass *policyPass, v view, placed map[string]v1beta1.PolicyMode) error {
	holders := v.holders()
	var leaving, pruned []string
	var step []any
	for _, cluster := range slices.Sorted(maps.Keys(holders)) {
		// A namespace that is not open may be left over from a cluster of the same name, whose leaving prunes nothing.
		if _, stays := placed[cluster]; stays || !v.open[cluster] {
			continue
		}
		leaving = append(leaving, cluster)
		if replica := v.replicas[cluster]; withdrawalPrunes(pass.Object, replica) {
			// Withdrawal raises a replica's generation, so this step cannot come up a second time.
			pruned, step = append(pruned, cluster), append(step, replica.UID, replica.Generation)
		}
	}
	var err error
	if place.NeedsApproval(len(pruned), len(holders)) {
		err = pass.Approve(ctx, v1beta1.ReasonApprovalRequired, "withdraw/"+wire.Digest(append(step, wire.Revision(&pass.Object.Spec))),
			fmt.Sprintf("the policy would be withdrawn from %d of its %d clusters at once, with pruning", len(pruned), len(holders)),
			"deletes the policy's objects on "+place.Some(pruned))
	} else if len(pruned) > 0 {
		err = pass.Confirm(ctx)
	}
	if err != nil {
		return err
	}
	return firstFailure("withdrawing", writeEach(pass.Object, leaving, func(cluster string) error { return p.withdraw(ctx, pass.Object, cluster) }))
}

// Cleanup does not wait for the agents: a withdrawn replica outlives its root until its agent confirms.
func (p *policies) Cleanup(ctx context.Context, pass *policyPass) error {
	v, err := p.gather(ctx, pass)
	if err != nil {
		return err
	}
	// A replica that the cache has not seen yet would be swept as a stray, and its objects never pruned.
	var live v1beta1.ReplicatedPolicyList
	if err := p.Live.List(ctx, &live, client.MatchingFields{"metadata.name": replicaName(pass.Object)}); err != nil {
		return fmt.Errorf("listing replicas: %w", err)
	}
	for i := range live.Items {
		reduce(&live.Items[i])
	}
	return p.withdrawUnplaced(ctx, pass, newView(v.clusters, live.Items), nil)
}

func (p *policies) Forget(key types.NamespacedName) {
	p.pace.forget(key)
	p.recent.forget(wire.ReplicaName(key.Namespace, key.Name))
	forgetMetrics(key)
}

// writeEach runs write for every cluster, whatever happens to the others, and counts and returns the failures.
func writeEach(root *v1beta1.FleetPolicy, clusters []string, write func(cluster string) error) map[string]error {
	var group errgroup.Group
	group.SetLimit(writers)
	var mu sync.Mutex
	failures := map[string]error{}
	for _, cluster := range clusters {
		group.Go(func() error {
			if err := write(cluster); err != nil {
				mu.Lock()
				defer mu.Unlock()
				failures[cluster] = err
			}
			return nil
		})
	}
	_ = group.Wait() // The failures are in the map.
	propagationFailures.WithLabelValues(root.Namespace, root.Name).Add(float64(len(failures)))
	return failures
}

func firstFailure(doing string, failures map[string]error) error {
	if len(failures) == 0 {
		return nil
	}
	clusters := slices.Sorted(maps.Keys(failures))
	return fmt.Errorf("%s the replica failed for %s, and is retried: %s", doing, place.Some(clusters), wire.Clip(failures[clusters[0]].Error(), 400))
}
