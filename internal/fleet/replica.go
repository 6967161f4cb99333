package fleet

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/place"
	"github.com/purser-dev/purser/internal/fleet/wire"
	"github.com/purser-dev/purser/internal/kube"
)

// +kubebuilder:rbac:groups=purser.dev,resources=replicatedpolicies,verbs=get;list;watch;create;update;patch;delete,roleName=purser-operator-fleet

// What summarize notes in place of the content. The API server refuses these keys, so no user can supply them.
const (
	noteDigest     = "content digest"
	noteRulePrunes = "a rule prunes"
)

// summarize is the cache transform for replicas, whose content is clusters times policies in size. The digest is
// taken from what is stored, so an edit of a replica shows.
func summarize(cached any) (any, error) {
	if replica, ok := cached.(*v1beta1.ReplicatedPolicy); ok && replica.Annotations[noteDigest] == "" {
		reduce(replica)
	}
	return cached, nil
}

// reduce turns a replica into its summary.
func reduce(replica *v1beta1.ReplicatedPolicy) {
	notes := map[string]string{noteDigest: wire.Digest(replica.Spec.Content)}
	if content := replica.Spec.Content; content != nil && place.Prunes(replica.Spec.Mode, &v1beta1.PolicyContent{Rules: content.Rules}) {
		notes[noteRulePrunes] = "true"
	}
	replica.Annotations, replica.ManagedFields = notes, nil
	replica.Spec.Content, replica.Status.Rules, replica.Status.History = nil, nil, nil
	if ready := meta.FindStatusCondition(replica.Status.Conditions, v1beta1.ConditionReady); ready != nil {
		replica.Status.Conditions = []metav1.Condition{{Type: ready.Type, Reason: ready.Reason, ObservedGeneration: ready.ObservedGeneration}}
	}
}

// delivery is what one cluster's replica should hold.
type delivery struct {
	spec   v1beta1.ReplicatedPolicySpec
	digest string
}

// matches reports whether a summarized replica is as it should be.
func (d delivery) matches(root *v1beta1.FleetPolicy, replica *v1beta1.ReplicatedPolicy) bool {
	return replica != nil && !replica.Spec.Withdrawn && replica.Spec.Revision == d.spec.Revision && replica.Spec.Mode == d.spec.Mode &&
		replica.Annotations[noteDigest] == d.digest && replica.Labels[v1beta1.LabelRootPolicy] == wire.RootLabel(root.Namespace, root.Name)
}

// deliver creates or corrects one replica in a single write. Existing is its summary, or nil.
func (p *policies) deliver(ctx context.Context, owner kube.Owner, cluster string, d delivery, existing *v1beta1.ReplicatedPolicy) error {
	replica := &v1beta1.ReplicatedPolicy{ObjectMeta: metav1.ObjectMeta{
		Namespace: wire.Namespace(cluster), Name: wire.ReplicaName(owner.Namespace, owner.Name), Labels: map[string]string{},
	}}
	if existing != nil {
		maps.Copy(replica.Labels, existing.Labels)
	}
	replica.Labels[v1beta1.LabelRootPolicy] = wire.RootLabel(owner.Namespace, owner.Name)
	owner.Stamp(replica)
	if existing == nil {
		// The reply is decoded into the object, so it cannot share the root's content.
		replica.Spec = *d.spec.DeepCopy()
		// If it exists after all, the cache is behind, and its event brings another pass.
		return client.IgnoreAlreadyExists(p.noted(replica, p.Client.Create(ctx, replica)))
	}
	// An update would conflict with each report of the agent. The hub alone writes these fields, so it needs no lock.
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	patch, err := json.Marshal([]operation{{"add", "/spec", d.spec}, {"add", "/metadata/labels", replica.Labels}})
	if err != nil {
		return err
	}
	return client.IgnoreNotFound(p.noted(replica, p.Client.Patch(ctx, replica, client.RawPatch(types.JSONPatchType, patch))))
}

// noted remembers the reply to a write that has succeeded, and passes the write's error on.
func (p *policies) noted(reply *v1beta1.ReplicatedPolicy, err error) error {
	if err == nil {
		p.recent.wrote(reply)
	}
	return err
}

// withdrawalPrunes reports whether withdraw can make the agent of a summarized replica delete anything.
func withdrawalPrunes(root *v1beta1.FleetPolicy, replica *v1beta1.ReplicatedPolicy) bool {
	return root.Spec.Mode == v1beta1.ModeEnforce &&
		(place.Prunes(replica.Spec.Mode, &root.Spec.PolicyContent) || replica.Annotations[noteRulePrunes] != "")
}

// withdraw marks a replica. It keeps its objects, since a cluster that is no longer placed must not learn newer
// ones, but takes the root's latest word on pruning, which may have changed in the same edit.
func (p *policies) withdraw(ctx context.Context, root *v1beta1.FleetPolicy, cluster string) error {
	return client.IgnoreNotFound(retry.RetryOnConflict(retry.DefaultRetry, func() error {
		replica := &v1beta1.ReplicatedPolicy{}
		if err := p.Live.Get(ctx, client.ObjectKey{Namespace: wire.Namespace(cluster), Name: replicaName(root)}, replica); err != nil || replica.Spec.Withdrawn {
			return err
		}
		replica.Spec.Withdrawn = true
		if root.Spec.Mode != v1beta1.ModeEnforce {
			replica.Spec.Mode = root.Spec.Mode
		}
		if content := replica.Spec.Content; content != nil {
			content.Prune = root.Spec.Prune
			for i := range content.Rules {
				rule := &content.Rules[i]
				if j := slices.IndexFunc(root.Spec.Rules, func(r v1beta1.PolicyRule) bool { return r.Name == rule.Name }); j >= 0 && rule.Require != v1beta1.RequireAbsent {
					rule.Prune, rule.Mode = root.Spec.Rules[j].Prune, root.Spec.Rules[j].Mode
				}
			}
		}
		return p.noted(replica, p.Client.Update(ctx, replica))
	}))
}
