package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/place"
	"github.com/purser-dev/purser/internal/kube"
)

// withdrawUnplaced takes the policy from the clusters that hold it and are not placed. Lost names the bindings
// that have gone without being deleted.
func (p *policies) withdrawUnplaced(ctx context.Context, pass *policyPass, v view, decision place.Decision, lost []string) error {
	root, holders := pass.Object, v.holders()
	withdrawals, exclusions := map[string]func() error{}, map[string]func() error{}
	var pruned, step []string
	for _, cluster := range slices.Sorted(maps.Keys(holders)) {
		switch replica := v.replicas[cluster]; {
		// A namespace that is not open may be left over from a cluster of the same name, whose leaving prunes nothing.
		case decision.Modes[cluster] != "" || !v.open[cluster]:
		case decision.Excluded[cluster]:
			// A replica that merely disappears leaves its objects in place.
			exclusions[cluster] = func() error {
				return client.IgnoreNotFound(p.Client.Delete(ctx, replica.DeepCopy(), client.Preconditions{UID: &replica.UID}))
			}
		default:
			mode := lastMode(root, replica)
			withdrawals[cluster] = func() error { return p.withdraw(ctx, root, replica, mode) }
			if place.Prunes(mode, &root.Spec.PolicyContent) || mode == v1beta1.ModeEnforce && replica.Annotations[noteRulePrunes] != "" {
				// Withdrawal raises a replica's generation, so this step cannot come up a second time.
				pruned, step = append(pruned, cluster), append(step, fmt.Sprint(replica.UID, replica.Generation))
			}
		}
	}
	if err := firstFailure("deleting", writeEach(root, exclusions)); err != nil {
		return err
	}
	var cause string
	switch {
	case len(pruned) > 0 && len(lost) > 0:
		cause = fmt.Sprintf("PolicyBinding %s placed the policy, and is invalid or has gone without being deleted; correct or restore it", place.Some(lost))
	case place.NeedsApproval(len(pruned), len(holders)):
		cause = fmt.Sprintf("the policy would be withdrawn from %d of its %d clusters at once, with pruning", len(pruned), len(holders))
	}
	var err error
	if cause != "" {
		// The generation stands for the spec, of which no plain digest may be shown.
		err = pass.Approve(ctx, v1beta1.ReasonApprovalRequired, "withdraw/"+kube.Digest(64, append(step, fmt.Sprint(root.Generation))...),
			cause, "deletes the policy's objects on "+place.Some(pruned))
	} else if len(pruned) > 0 {
		err = pass.Confirm(ctx)
	}
	if err != nil {
		return err
	}
	return firstFailure("withdrawing", writeEach(root, withdrawals))
}

// lastMode is the mode in which a replica is withdrawn. An edit that both lowers the mode and narrows the placement
// prunes nothing, but a mode that a binding has raised stands.
func lastMode(root *v1beta1.FleetPolicy, replica *v1beta1.ReplicatedPolicy) v1beta1.PolicyMode {
	if root.Spec.Mode != v1beta1.ModeEnforce && !replica.Spec.Raised {
		return root.Spec.Mode
	}
	return replica.Spec.Mode
}

// withdraw marks a replica. It keeps its objects, since a cluster that is no longer placed must not learn newer
// ones, but takes the root's latest word on pruning, which may have changed in the same edit.
func (p *policies) withdraw(ctx context.Context, root *v1beta1.FleetPolicy, replica *v1beta1.ReplicatedPolicy, mode v1beta1.PolicyMode) error {
	pruning := v1beta1.Pruning{Prune: root.Spec.Prune, Rules: map[string]string{}}
	for _, rule := range root.Spec.Rules {
		if pruning.Rules[rule.Name] = string(rule.Prune); rule.Mode == v1beta1.ModeInform {
			pruning.Rules[rule.Name] = string(v1beta1.PruneNever)
		}
	}
	return p.patch(ctx, replica, set("/spec/withdrawn", true), set("/spec/mode", mode), set("/spec/pruning", pruning), set("/spec/rollout", nil))
}

// Cleanup does not wait for the agents: a withdrawn replica outlives its root until its agent confirms.
func (p *policies) Cleanup(ctx context.Context, pass *policyPass) error {
	v, err := p.gather(ctx, pass)
	if err != nil {
		return err
	}
	// A replica that the cache has not seen yet would be swept as a stray, and its objects never pruned.
	var replicas []v1beta1.ReplicatedPolicy
	for next := ""; ; {
		var page v1beta1.ReplicatedPolicyList
		if err := p.Live.List(ctx, &page, client.MatchingFields{"metadata.name": replicaName(pass.Object)}, client.Limit(200), client.Continue(next)); err != nil {
			return fmt.Errorf("listing replicas: %w", err)
		}
		for i := range page.Items {
			reduce(&page.Items[i])
		}
		if replicas, next = append(replicas, page.Items...), page.Continue; next == "" {
			return p.withdrawUnplaced(ctx, pass, newView(v.clusters, replicas), place.Decision{}, nil)
		}
	}
}
