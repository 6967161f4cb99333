package hub

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/place"
	"github.com/purser-dev/purser/internal/fleet/render"
	"github.com/purser-dev/purser/internal/fleet/validate"
	"github.com/purser-dev/purser/internal/fleet/wire"
)

// +kubebuilder:rbac:groups=purser.dev,resources=replicatedpolicies,verbs=get;list;watch;create;update;patch;delete,roleName=purser-operator-fleet

// propagate writes the replicas that differ from what they should be by now, and returns the failures by cluster.
func (p *policies) propagate(ctx context.Context, r *round) map[string]error {
	writes := map[string]func() error{}
	var heldBack []string
	for cluster, d := range r.deliveries {
		existing := r.replicas[cluster]
		switch {
		case !r.open[cluster]:
		case r.fallbacks[cluster] != nil:
			if fallback := r.fallbacks[cluster]; !fallback.matches(existing) {
				writes[cluster] = func() error { return p.deliver(ctx, r, fallback, existing) }
			}
		case r.rollsBack(existing):
			writes[cluster] = func() error { return p.patch(ctx, existing, append(rollBack(existing), d.urgent()...)...) }
		case r.mayHave(d):
			if !d.matches(existing) {
				writes[cluster] = func() error { return p.deliver(ctx, r, d, existing) }
			}
		case d.lacksUrgent(existing):
			writes[cluster] = func() error { return p.patch(ctx, existing, d.urgent()...) }
		default:
			heldBack = append(heldBack, cluster)
		}
	}
	snapshots := &r.state.snapshots
	snapshots.keepOnly(heldBack, r.decision.Modes)
	for _, cluster := range heldBack {
		if revision := snapshots.ifAltered(cluster, r.replicas[cluster]); revision != nil {
			writes[cluster] = func() error { return p.restore(ctx, r, r.deliveries[cluster], revision) }
		}
	}
	failures := writeEach(r.Object, writes)
	r.announceCorrections(writes, failures)
	// Reading the new snapshots comes last, because the writes are more urgent.
	p.takeSnapshots(ctx, r, heldBack)
	return failures
}

// mayHave reports whether a cluster may be given the current revision now, or be corrected to it.
func (r *round) mayHave(d *delivery) bool {
	due := (r.step == nil || r.step.Open[d.cluster.Name]) && d.closed == nil && !r.undone
	return d.blocked == nil && (due || d.delivered(r.replicas[d.cluster.Name]))
}

// announceCorrections raises an event for the replicas that were written because somebody had edited or deleted them.
func (r *round) announceCorrections(writes map[string]func() error, failures map[string]error) {
	verified := make(map[string]int64, len(r.deliveries))
	templated := render.UsesHub(&r.Object.Spec.PolicyContent)
	var corrected []string
	for cluster, d := range r.deliveries {
		existing, last := r.replicas[cluster], r.state.verified[cluster]
		switch {
		case writes[cluster] == nil && existing != nil:
			verified[cluster] = existing.Generation
		case writes[cluster] == nil:
		case failures[cluster] != nil:
			verified[cluster] = last
		case last != 0 && (existing == nil || existing.Generation > last),
			// Without hub templates a revision has only one content, so this also finds an edit made while the hub was down.
			!templated && !d.sealed && d.delivered(existing) && existing.Annotations[annotationDigest] != d.digest:
			corrected = append(corrected, cluster)
		}
	}
	r.state.verified = verified
	if len(corrected) > 0 {
		r.Event(corev1.EventTypeWarning, v1beta1.EventDriftCorrected,
			"the replica for %s had been edited or deleted, and is restored; change the FleetPolicy instead", place.Some(corrected))
	}
}

// adoptLeftOvers notes on the replicas of a MemberCluster that has come back that their policy is placed there again.
func (p *policies) adoptLeftOvers(ctx context.Context, r *round) error {
	writes := map[string]func() error{}
	for cluster, uid := range r.leftOver {
		d, replica := r.deliveries[cluster], r.replicas[cluster]
		if d == nil || !r.open[cluster] {
			continue
		}
		labels := map[string]string{}
		maps.Copy(labels, replica.Labels)
		labels[v1beta1.LabelRootPolicy], labels[v1beta1.LabelClusterUID] = d.label, string(uid)
		writes[cluster] = func() error { return p.patch(ctx, replica, set("/metadata/labels", labels)) }
	}
	return firstFailure("labelling", writeEach(r.Object, writes))
}

func (r *round) rollsBack(replica *v1beta1.ReplicatedPolicy) bool {
	return r.step != nil && r.step.Phase == v1beta1.RolloutRolledBack && r.hasPrevious(replica)
}

// hasPrevious reports whether a replica knows what it held before the present series of rollouts.
func (r *round) hasPrevious(replica *v1beta1.ReplicatedPolicy) bool {
	return replica != nil && !replica.Spec.Withdrawn && replica.Spec.Rollout != nil &&
		replica.Spec.Rollout.Series == r.step.State.Series && replica.Spec.Rollout.Previous != nil
}

// operation is one step of a JSON patch. An update would conflict with each report of the agent, and would need
// the content that the summary lacks.
type operation struct {
	Op    string `json:"op"`
	From  string `json:"from,omitempty"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// set removes a field if the value is nil, since the API server drops a null.
func set(path string, value any) operation { return operation{Op: "add", Path: path, Value: value} }

// unchanged makes a patch fail if the replica's spec has changed since its summary was taken.
func unchanged(replica *v1beta1.ReplicatedPolicy) operation {
	return operation{Op: "test", Path: "/metadata/generation", Value: replica.Generation}
}

// rollBack replaces the whole spec, so the replica's terms have to be set again in the same patch.
func rollBack(replica *v1beta1.ReplicatedPolicy) []operation {
	return []operation{unchanged(replica), {Op: "move", From: "/spec/rollout/previous", Path: "/spec"}}
}

// deliver creates or corrects one replica in a single write. Existing is its summary, or nil.
func (p *policies) deliver(ctx context.Context, r *round, d *delivery, existing *v1beta1.ReplicatedPolicy) error {
	spec, err := d.spec()
	if err != nil {
		return err
	}
	if r.step != nil && !r.step.State.Complete && d.revision == r.revision {
		spec.Rollout = &v1beta1.RolloutDelivery{Series: r.step.State.Series, Time: metav1.NowMicro()}
	}
	replica := r.newReplica(d, existing)
	if existing == nil {
		replica.Spec = spec
		return p.create(ctx, replica)
	}
	relabel := []operation{set("/metadata/labels", replica.Labels)}
	if existing.Spec.Withdrawn || spec.Rollout == nil {
		return p.patch(ctx, existing, append(relabel, set("/spec", spec))...)
	}
	keepPrevious, err := r.keepPrevious(d, existing, *spec.Rollout)
	if err != nil {
		return err
	}
	return p.patch(ctx, existing, slices.Concat(relabel, keepPrevious, setRevision(spec))...)
}

// newReplica returns a cluster's replica without a spec. It keeps the labels that others have put on the existing one.
func (r *round) newReplica(d *delivery, existing *v1beta1.ReplicatedPolicy) *v1beta1.ReplicatedPolicy {
	replica := &v1beta1.ReplicatedPolicy{}
	replica.Namespace, replica.Name, replica.Labels = wire.Namespace(d.cluster.Name), d.name, map[string]string{}
	if existing != nil {
		maps.Copy(replica.Labels, existing.Labels)
	}
	replica.Labels[v1beta1.LabelRootPolicy] = d.label
	r.Owner().Stamp(replica)
	return replica
}

// setRevision writes a spec without touching the rollout's note.
func setRevision(spec v1beta1.ReplicatedPolicySpec) []operation {
	return []operation{
		set("/spec/revision", spec.Revision), set("/spec/mode", spec.Mode), set("/spec/raised", spec.Raised), set("/spec/content", spec.Content),
		set("/spec/sealed", spec.Sealed), set("/spec/pruning", nil), set("/spec/previewOf", spec.PreviewOf),
		set("/spec/runAs", spec.RunAs), set("/spec/waivers", spec.Waivers),
	}
}

var errNoRoomForRollback = errors.New("the new revision and the one to roll back to are too large for one replica; " +
	"split the policy, or set rollout.onFailure to Halt")

// keepPrevious returns the operations that note a delivery in the replica, and keep there what a rollback would return to.
// If both revisions do not fit, a rollout that never rolls back goes on without the earlier one.
func (r *round) keepPrevious(d *delivery, existing *v1beta1.ReplicatedPolicy, note v1beta1.RolloutDelivery) ([]operation, error) {
	if d.delivered(existing) {
		return nil, nil // The replica is only corrected.
	}
	earlierSize := existing.Annotations[annotationSize]
	if r.hasPrevious(existing) {
		earlierSize = existing.Annotations[annotationPreviousSize]
	}
	earlierBytes, _ := strconv.Atoi(earlierSize) // The summary has written it.
	fits := validate.FitsBeside(d.content, d.sealed, earlierBytes)
	empty := existing.Spec.Sealed == nil && existing.Annotations[annotationDigest] == noContent
	switch {
	case !fits && r.Object.Spec.Rollout.OnFailure == v1beta1.OnFailureRollback:
		return nil, errNoRoomForRollback
	case fits && r.hasPrevious(existing):
		return []operation{unchanged(existing), set("/spec/rollout/time", note.Time)}, nil
	case !fits || empty:
		return []operation{set("/spec/rollout", note)}, nil
	}
	field := "content"
	if existing.Spec.Sealed != nil {
		field = "sealed"
	}
	note.Previous = &v1beta1.PolicyRevision{Revision: existing.Spec.Revision, Mode: existing.Spec.Mode, Raised: existing.Spec.Raised}
	move := operation{Op: "move", From: "/spec/" + field, Path: "/spec/rollout/previous/" + field}
	return []operation{unchanged(existing), set("/spec/rollout", note), move}, nil
}

// strict refuses a write under an outdated CRD, which would drop runAs and so give a tenant's policy the agent's own rights.
const strict = client.FieldValidation(metav1.FieldValidationStrict)

// create writes a new replica, which is refused under an outdated CRD as a patch is. It then turns the argument into its summary.
// If the replica exists after all, the cache is behind, and its event brings another pass.
func (p *policies) create(ctx context.Context, replica *v1beta1.ReplicatedPolicy) error {
	replica.SetGroupVersionKind(v1beta1.GroupVersion.WithKind("ReplicatedPolicy"))
	stored, err := p.creator.Create(ctx, "replicatedpolicies", replica)
	if err != nil {
		return client.IgnoreAlreadyExists(err)
	}
	replica.ObjectMeta = stored
	summarizeInPlace(replica)
	p.pending.add(replica)
	return nil
}

// patch changes a replica. If it has gone, the cache is behind, and its event brings another pass.
func (p *policies) patch(ctx context.Context, existing *v1beta1.ReplicatedPolicy, operations ...operation) error {
	replica, err := p.patchReplica(ctx, existing, operations)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	summarizeInPlace(replica)
	p.pending.add(replica)
	return nil
}

func (h hub) patchReplica(ctx context.Context, existing client.Object, operations []operation) (*v1beta1.ReplicatedPolicy, error) {
	patch, err := json.Marshal(operations)
	if err != nil {
		return nil, err
	}
	replica := &v1beta1.ReplicatedPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: existing.GetNamespace(), Name: existing.GetName()}}
	return replica, h.Client.Patch(ctx, replica, client.RawPatch(types.JSONPatchType, patch), strict)
}
