package preview

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/fleet/place"
	"github.com/purser-dev/purser/internal/fleet/rollout"
	"github.com/purser-dev/purser/internal/fleet/wire"
	"github.com/purser-dev/purser/internal/kube"
)

// Live asks a fleet's agents.
type Live struct {
	Hub client.Client
	// Bindings are about to be applied with the policies, and replace those of the same name.
	Bindings []v1beta1.PolicyBinding
	// Timeout bounds the wait for the agents' reports on one policy.
	Timeout time.Duration
}

// Ask adds to the plan what a policy would find on each cluster that it would reach.
func (l Live) Ask(ctx context.Context, plan *Plan, policy *v1beta1.FleetPolicy) (err error) {
	fleet, err := l.fleet(ctx, policy)
	if err != nil {
		return err
	}
	decision, err := place.Decide(policy, fleet)
	if err != nil {
		return err
	}
	name := policy.Namespace + "/" + policy.Name
	if why := decision.LeftOut(); why != "" {
		plan.Notes = append(plan.Notes, fmt.Sprintf("%s leaves out: %s", name, why))
	}
	maps.DeleteFunc(fleet.Holders, func(cluster string, _ v1beta1.PolicyMode) bool {
		return decision.Modes[cluster] != "" || decision.Excluded[cluster]
	})
	if len(fleet.Holders) > 0 {
		plan.Notes = append(plan.Notes, fmt.Sprintf("%s would be withdrawn from %s, with prune: %s", name, place.Some(slices.Collect(maps.Keys(fleet.Holders))), policy.Spec.Prune))
	}
	if len(decision.Modes) == 0 {
		return nil
	}

	standIn := newStandIn(policy, slices.Sorted(maps.Keys(decision.Modes)))
	if err := l.Hub.Create(ctx, standIn); err != nil {
		return fmt.Errorf("creating a short-lived Inform copy of %s: %w", name, err)
	}
	defer func() {
		// Also after an interrupt.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
		defer cancel()
		if failure := client.IgnoreNotFound(l.Hub.Delete(ctx, standIn)); failure != nil {
			err = errors.Join(err, fmt.Errorf("deleting the copy %s, which the hub does by itself later: %w", standIn.Name, failure))
			return
		}
		_ = wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, 5*time.Second, true, func(ctx context.Context) (bool, error) {
			return l.Hub.Get(ctx, client.ObjectKeyFromObject(standIn), standIn) != nil, nil
		})
	}()
	if err := l.await(ctx, standIn); err != nil {
		return err
	}
	return l.collect(ctx, plan, policy, standIn, fleet, decision)
}

func (l Live) fleet(ctx context.Context, policy *v1beta1.FleetPolicy) (place.Fleet, error) {
	var clusters v1beta1.MemberClusterList
	if err := l.Hub.List(ctx, &clusters); err != nil {
		return place.Fleet{}, fmt.Errorf("listing MemberClusters: %w", err)
	}
	var bindings v1beta1.PolicyBindingList
	if err := l.Hub.List(ctx, &bindings, client.InNamespace(policy.Namespace)); err != nil {
		return place.Fleet{}, fmt.Errorf("listing PolicyBindings: %w", err)
	}
	fleet := place.Fleet{Clusters: clusters.Items, Holders: map[string]v1beta1.PolicyMode{}, Now: time.Now()}
	fleet.Bindings = append(slices.DeleteFunc(bindings.Items, func(live v1beta1.PolicyBinding) bool {
		return slices.ContainsFunc(l.Bindings, func(b v1beta1.PolicyBinding) bool { return b.Namespace == live.Namespace && b.Name == live.Name })
	}), l.Bindings...)
	replicas, err := l.replicas(ctx, policy)
	for cluster, replica := range replicas {
		if !replica.Spec.Withdrawn {
			fleet.Holders[cluster] = replica.Spec.Mode
		}
	}
	return fleet, err
}

func (l Live) replicas(ctx context.Context, root *v1beta1.FleetPolicy) (map[string]*v1beta1.ReplicatedPolicy, error) {
	var list v1beta1.ReplicatedPolicyList
	err := l.Hub.List(ctx, &list, client.MatchingFields{"metadata.name": wire.ReplicaName(root.Namespace, root.Name)})
	if apierrors.IsForbidden(err) {
		return nil, fmt.Errorf("the diffs are in the clusters' ReplicatedPolicies; ask for the right to list those, or use --objects: %w", err)
	} else if err != nil {
		return nil, fmt.Errorf("listing ReplicatedPolicies: %w", err)
	}
	byCluster := map[string]*v1beta1.ReplicatedPolicy{}
	for i := range list.Items {
		if cluster, ok := wire.ClusterOf(list.Items[i].Namespace); ok {
			byCluster[cluster] = &list.Items[i]
		}
	}
	return byCluster, nil
}

func newStandIn(policy *v1beta1.FleetPolicy, clusters []string) *v1beta1.FleetPolicy {
	standIn := &v1beta1.FleetPolicy{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: policy.Namespace, GenerateName: kube.Shorten(policy.Name, 40) + "-plan-", Labels: policy.Labels,
			Annotations: map[string]string{},
		},
		Spec: v1beta1.FleetPolicySpec{Placement: &v1beta1.Placement{ClusterNames: clusters}, Mode: v1beta1.ModeInform, PolicyContent: policy.Spec.PolicyContent},
	}
	maps.Copy(standIn.Annotations, policy.Annotations)
	delete(standIn.Annotations, v1beta1.AnnotationRecord)
	standIn.Annotations[v1beta1.AnnotationPreviewOf] = policy.Name
	standIn.Spec.Prune, standIn.Spec.DependsOn = v1beta1.PruneNever, nil
	return standIn
}

// await returns once every live cluster has reported, or the time is up.
func (l Live) await(ctx context.Context, standIn *v1beta1.FleetPolicy) error {
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, l.Timeout, true, func(ctx context.Context) (bool, error) {
		var current v1beta1.FleetPolicy
		if err := l.Hub.Get(ctx, client.ObjectKeyFromObject(standIn), &current); err != nil {
			return false, err
		}
		standIn.Status = current.Status
		if ready := converge.ReadyCondition(standIn); ready != nil && current.Status.Clusters == nil && ready.Reason != v1beta1.ReasonReconciliationError {
			return false, errors.New(ready.Message)
		}
		return current.Status.Clusters != nil && current.Status.Clusters.Pending == 0, nil
	})
	switch {
	case ctx.Err() != nil || !wait.Interrupted(err):
		return err
	case standIn.Status.Clusters == nil:
		return fmt.Errorf("the hub has not placed the policy within %s; check that purser operator runs there with the fleet domain", l.Timeout)
	}
	return nil
}

func (l Live) collect(ctx context.Context, plan *Plan, policy, standIn *v1beta1.FleetPolicy, fleet place.Fleet, decision place.Decision) error {
	replicas, err := l.replicas(ctx, standIn)
	if err != nil {
		return err
	}
	waveOf := func(map[string]string) string { return "" }
	if policy.Spec.Rollout != nil {
		if waveOf, err = rollout.Waves(policy.Spec.Rollout); err != nil {
			return err
		}
	}
	for _, cluster := range fleet.Clusters {
		result := Cluster{Cluster: cluster.Name, Policy: policy.Namespace + "/" + policy.Name, Mode: decision.Modes[cluster.Name], Wave: waveOf(cluster.Labels)}
		problem := slices.IndexFunc(standIn.Status.Problems, func(p v1beta1.ClusterProblem) bool { return p.Cluster == cluster.Name })
		switch replica := replicas[cluster.Name]; {
		case result.Mode == "":
			continue
		case replica != nil && replica.Status.ObservedGeneration == replica.Generation:
			result.Verdict, result.Message, result.Rules = replica.Status.Verdict, replica.Status.Message, replica.Status.Rules
		case meta.IsStatusConditionFalse(cluster.Status.Conditions, v1beta1.ConditionConnected):
			result.Verdict, result.Message = v1beta1.VerdictStale, "its agent is silent"
		case problem >= 0:
			result.Verdict, result.Message = standIn.Status.Problems[problem].Verdict, standIn.Status.Problems[problem].Message
		case replica == nil && standIn.Status.Clusters.Error > 0:
			result.Verdict, result.Message = v1beta1.VerdictError, "the hub cannot give it the policy"
		default:
			result.Verdict, result.Message = v1beta1.VerdictPending, "its agent has not reported in time"
		}
		plan.Add(result)
	}
	return nil
}
