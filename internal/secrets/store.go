package secrets

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/internal/kube"
	"github.com/purser-dev/purser/internal/secrets/plan"
)

// The marks on what a set makes, besides the owner's.
const (
	labelRole  = "purser.dev/secret-role"
	labelEntry = "purser.dev/secret-entry"

	roleCopy    = "copy"
	roleSource  = "source"
	roleRun     = "run"
	roleRestart = "restart"

	// annotationState holds a plan.State.
	annotationState = "purser.dev/secret-state"
	// These list the keys that came from the entry, which are removed with it while others' stay.
	annotationLabels      = "purser.dev/declared-labels"
	annotationAnnotations = "purser.dev/declared-annotations"
)

// owns reports whether an object is the set's own in a role. A copy that has lost its labels is still a copy.
func (w *setSync) owns(object metav1.Object, role string) bool {
	return (w.pass.Owner().Owns(object) || kube.IsControlledBy(object, w.set)) && cmp.Or(object.GetLabels()[labelRole], roleCopy) == role
}

// mark stamps an object. All but sources and shared Secrets also get an owner reference, and so go when the set does.
func (w *setSync) mark(object metav1.Object, name, role, entry string) {
	object.SetNamespace(w.set.Namespace)
	object.SetName(name)
	w.pass.Owner().Stamp(object)
	object.GetLabels()[labelRole] = role
	if entry != "" {
		object.GetLabels()[labelEntry] = entry
	}
	own := w.pass.Owner().ControllerReference(w.set)
	secret, isSecret := object.(*corev1.Secret)
	shared := role == roleCopy && isSecret && kube.IsShared(secret)
	if role == roleSource || (!shared && metav1.IsControlledBy(object, w.set)) {
		return
	}
	references := slices.DeleteFunc(object.GetOwnerReferences(), func(r metav1.OwnerReference) bool {
		return r.Kind == own.Kind && r.Name == own.Name
	})
	if !shared {
		references = append(references, own)
	}
	object.SetOwnerReferences(references)
}

// put creates or updates a Secret, unless it is as wanted. Live is the version that was read, or nil.
func (w *setSync) put(ctx context.Context, live, wanted *corev1.Secret) error {
	switch {
	case live == nil:
		err := w.Client.Create(ctx, wanted)
		if apierrors.IsAlreadyExists(err) {
			// The Secret was taken to be absent, so this is a race like any other.
			return apierrors.NewConflict(corev1.Resource("secrets"), wanted.Name, err)
		}
		return err
	case equality.Semantic.DeepEqual(live, wanted):
		return nil
	}
	return w.Client.Update(ctx, wanted)
}

func orNew(live *corev1.Secret) *corev1.Secret {
	if live == nil {
		return &corev1.Secret{}
	}
	return live.DeepCopy()
}

func (w *setSync) writeSource(ctx context.Context, e *entry, value *plan.Value) error {
	source := orNew(e.source)
	w.mark(source, plan.SourceName(w.set.Name, e.name, e.spec.Type), roleSource, e.name)
	source.Data, source.Annotations[annotationState] = value.Encode()
	return w.put(ctx, e.source, source)
}

// storeCopy writes the Secret that applications use.
func (w *setSync) storeCopy(ctx context.Context, e *entry) {
	if e.content.Data == nil {
		return
	}
	live, wanted := e.secret, w.wantedCopy(e)
	if live != nil && !live.DeletionTimestamp.IsZero() {
		e.content.Problem = plan.Problemf(plan.Waiting,
			"Secret %s is being deleted, and is made again once its finalizers let it go", e.secretName)
		return
	}
	if live != nil && !w.owns(live, roleCopy) {
		if lost := overwritten(live.Data, wanted.Data); len(lost) > 0 {
			e.content.Problem = plan.Problemf(plan.Conflict,
				"taking over Secret %s would lose what it holds under %s; choose another secretName", e.secretName, strings.Join(lost, ", "))
			return
		}
	}
	var err error
	if live != nil && !updatable(live, wanted) {
		err = w.replace(ctx, e, wanted)
	} else {
		err = w.put(ctx, live, wanted)
	}
	if err != nil {
		e.fail("writing Secret "+e.secretName, err)
		return
	}
	if kube.Drifted(live, wanted.Data) {
		w.pass.Corrected("Secret %s", e.secretName)
	}
	e.secret, e.published = wanted, true
}

// updatable reports whether the API server would let a Secret be changed in place.
func updatable(live, wanted *corev1.Secret) bool {
	frozen := ptr.Deref(live.Immutable, false) && !maps.EqualFunc(live.Data, wanted.Data, bytes.Equal)
	return live.Type == wanted.Type && !frozen
}

func (w *setSync) wantedCopy(e *entry) *corev1.Secret {
	secret := orNew(e.secret)
	secret.Type = cmp.Or(corev1.SecretType(e.spec.SecretType), corev1.SecretTypeOpaque)
	labelsBefore, annotationsBefore := secret.Annotations[annotationLabels], secret.Annotations[annotationAnnotations]
	secret.Labels = declare(secret.Labels, labelsBefore, e.spec.Labels)
	secret.Annotations = declare(secret.Annotations, annotationsBefore, e.spec.Annotations)
	data, state := e.content.Data, ""
	if e.step.Value != nil {
		data, state = e.step.Value.Encode()
	}
	kube.SetData(secret, data)
	w.mark(secret, e.secretName, roleCopy, e.name)

	list := func(declared map[string]string) string { return strings.Join(slices.Sorted(maps.Keys(declared)), ",") }
	own := map[string]string{annotationState: state, annotationLabels: list(e.spec.Labels), annotationAnnotations: list(e.spec.Annotations)}
	for key, value := range own {
		if value == "" {
			delete(secret.Annotations, key)
		} else {
			secret.Annotations[key] = value
		}
	}
	return secret
}

// declare replaces the keys that were declared before with those that are declared now.
func declare(current map[string]string, before string, now map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, current)
	for key := range strings.SplitSeq(before, ",") {
		delete(merged, key)
	}
	maps.Copy(merged, now)
	return merged
}

func overwritten(live, wanted plan.Data) []string {
	return slices.DeleteFunc(live.Keys(), func(key string) bool { return bytes.Equal(live[key], wanted[key]) })
}

// replace changes what is immutable in a copy, once the API server has shown that it would take the new one.
func (w *setSync) replace(ctx context.Context, e *entry, wanted *corev1.Secret) error {
	wanted.UID, wanted.ResourceVersion, wanted.ManagedFields, wanted.Immutable = "", "", nil, nil
	if err := w.Client.Create(ctx, wanted.DeepCopy(), client.DryRunAll); err != nil && !apierrors.IsAlreadyExists(err) {
		return err
	}
	unchanged := client.Preconditions{UID: &e.secret.UID, ResourceVersion: &e.secret.ResourceVersion}
	if err := w.Client.Delete(ctx, e.secret, unchanged); client.IgnoreNotFound(err) != nil {
		return err
	}
	e.secret = nil
	return w.Client.Create(ctx, wanted)
}
