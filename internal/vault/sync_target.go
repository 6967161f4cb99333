package vault

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	kubeclient "sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/kube"
	"github.com/purser-dev/purser/internal/vault/plan"
)

const (
	// annotationSync holds a syncState. It is on the Secret, so that it changes in the same write as the data.
	annotationSync = "purser.dev/sync"
	syncVersion    = 1
)

// syncState is what a Secret remembers of its making.
type syncState struct {
	Version      int                    `json:"version"`
	Certificates map[string]plan.Issued `json:"certificates,omitempty"`
	// Labels and Annotations are those from the spec, which are removed again when they leave it.
	Labels      []string `json:"labels,omitempty"`
	Annotations []string `json:"annotations,omitempty"`
}

// target is the Secret to write, or a ConfigMap in the shape of one.
type target struct {
	*corev1.Secret
	// configMap is the one that was read, if the target is of that kind.
	configMap *corev1.ConfigMap
	// old names the target that was written before, if that is another.
	old syncRecord
	// state and known are the annotation and the data of the target, or of the old one during a renaming.
	state syncState
	known map[string][]byte
}

func (t target) kind() string {
	if t.configMap != nil {
		return v1beta1.TargetConfigMap
	}
	return v1beta1.TargetSecret
}

func (s *syncRun) secretType() corev1.SecretType {
	spec := s.object.Spec.Target
	if spec.Type == "" && spec.Retain && kube.Exists(s.target) {
		// A Secret that is shared with another writer keeps the type that it has.
		return s.target.Type
	}
	return cmp.Or(corev1.SecretType(spec.Type), corev1.SecretTypeOpaque)
}

func (s *syncRun) wantedTarget() syncRecord {
	return syncRecord{Secret: targetOf(s.object).Name, ConfigMap: s.object.Spec.Target.Kind == v1beta1.TargetConfigMap}
}

func (s *syncRun) readTarget(ctx context.Context, at syncRecord) (found target, err error) {
	if at.ConfigMap {
		return readConfigMap(ctx, s.Live, kubeclient.ObjectKey{Namespace: s.object.Namespace, Name: at.Secret})
	}
	found.Secret, err = kube.ReadSecret(ctx, s.Live, s.object.Namespace, at.Secret)
	return found, err
}

// claimTarget reads the target, and checks that it may be written before anything is issued for it.
func (s *syncRun) claimTarget(ctx context.Context) error {
	record, err := converge.LoadRecord[syncRecord](s.object)
	if err != nil {
		return err
	}
	owner := s.pass.Owner()
	if s.target, err = s.readTarget(ctx, s.wantedTarget()); err != nil {
		return err
	}
	if kube.Exists(s.target) && !owner.Owns(s.target) {
		if err := s.mayAdopt(ctx); err != nil {
			return err
		}
	}
	last := s.target
	if record.Secret != "" && record != s.wantedTarget() {
		s.target.old = record
		if !kube.Exists(last) {
			if last, err = s.readTarget(ctx, record); err != nil {
				return err
			}
		}
	}
	// A state that is damaged costs only a new certificate.
	var state syncState
	if owner.Owns(last) && json.Unmarshal([]byte(last.Annotations[annotationSync]), &state) == nil && state.Version == syncVersion {
		s.target.state, s.target.known = state, last.Data
	}
	return nil
}

func (s *syncRun) mayAdopt(ctx context.Context) error {
	secret, adopt := s.target.Secret, s.object.Spec.Target.Adopt
	if holder, marked := kube.OwnerOf(secret); marked {
		abandoned := adopt && holder.Kind == s.pass.Owner().Kind && (holder.Name == s.object.Name || s.isGone(ctx, holder))
		if !abandoned {
			return converge.Stalled(v1beta1.ReasonConflict,
				"%s %s belongs to %s and is left alone; choose another target.name", s.target.kind(), secret.Name, holder)
		}
	}
	switch {
	case !adopt:
		return converge.Stalled(v1beta1.ReasonConflict,
			"%s %s exists and is left alone; set target.adopt to take it over, or choose another target.name", s.target.kind(), secret.Name)
	case secret.Type != s.secretType():
		return converge.Stalled(v1beta1.ReasonConflict,
			"Secret %s is of type %s and is left alone; set that as target.type, or choose another target.name", secret.Name, secret.Type)
	}
	return nil
}

func (s *syncRun) writeTarget(ctx context.Context) error {
	spec := s.object.Spec.Target
	state := syncState{
		Version: syncVersion, Certificates: map[string]plan.Issued{},
		Labels: slices.Sorted(maps.Keys(spec.AdditionalLabels)), Annotations: slices.Sorted(maps.Keys(spec.AdditionalAnnotations)),
	}
	for name, leaf := range s.leaves {
		state.Certificates[name] = leaf.Issued
	}
	encoded, err := kube.Reencode([]byte(s.target.Annotations[annotationSync]), state)
	if err != nil {
		return err
	}
	var owner metav1.Object = s.object
	if spec.Retain {
		owner = nil
	}
	write := func(writer kubeclient.Writer, secret *corev1.Secret) error {
		return s.pass.Owner().WriteSecret(ctx, s.target.writer(writer), owner, secret, s.content.Data, func(wanted *corev1.Secret) {
			wanted.Type = s.secretType()
			releaseFromReplaced(wanted, secret, spec.Retain)
			replace(wanted.Labels, s.target.state.Labels, spec.AdditionalLabels)
			replace(wanted.Annotations, s.target.state.Annotations, spec.AdditionalAnnotations)
			wanted.Annotations[annotationSync] = string(encoded)
		})
	}
	drifted := kube.Drifted(s.target.Secret, s.content.Data)
	if kube.Exists(s.target) && s.target.Type != s.secretType() {
		err = s.makeWay(ctx, write)
	}
	if err == nil {
		err = write(s.Client, s.target.Secret)
	}
	switch {
	case apierrors.IsInvalid(err) && ptr.Deref(s.target.Immutable, false):
		return converge.Stalled(v1beta1.ReasonConflict,
			"%s %s is immutable, and Vault has other data; delete it, and it is made again", s.target.kind(), s.target.Name)
	case apierrors.IsInvalid(err) || apierrors.IsRequestEntityTooLargeError(err):
		return s.unusable(v1beta1.ReasonInvalidSpec, "%s; correct target or data", syntaxOfValue.ReplaceAllString(err.Error(), "it is not valid JSON"))
	case err != nil:
		return err
	}
	if drifted {
		s.pass.Corrected("%s %s", s.target.kind(), s.target.Name)
	}
	status := &s.object.Status
	status.SecretName, status.Paths, status.TrustBundles = s.target.Name, s.paths, s.trusted
	s.reportCertificates()
	return nil
}

// syntaxOfValue matches what the API server says of a Docker configuration that it cannot read, which quotes a part of it.
var syntaxOfValue = regexp.MustCompile(`"<secret contents redacted>".*`)

// replacedGroups are those of the projects that a VaultSync takes Secrets over from.
var replacedGroups = []string{"external-secrets.io", "secrets.hashicorp.com", "heist.youniqx.com"}

// releaseFromReplaced removes the references and labels by which those projects would find a Secret and delete it. A
// Secret that is retained keeps any other manager's label, by which Helm knows its own.
func releaseFromReplaced(wanted, before *corev1.Secret, retain bool) {
	isTheirs := func(name string) bool {
		group, _, _ := strings.Cut(name, "/")
		return slices.Contains(replacedGroups, strings.TrimPrefix(group, "reconcile."))
	}
	wanted.OwnerReferences = slices.DeleteFunc(wanted.OwnerReferences, func(ref metav1.OwnerReference) bool { return isTheirs(ref.APIVersion) })
	maps.DeleteFunc(wanted.Labels, func(key, _ string) bool { return isTheirs(key) })
	if manager := before.Labels[v1beta1.LabelManagedBy]; retain && manager != "" && manager != "hashicorp-vso" {
		wanted.Labels[v1beta1.LabelManagedBy] = manager
	}
}

func replace(entries map[string]string, old []string, wanted map[string]string) {
	for _, key := range old {
		delete(entries, key)
	}
	maps.Copy(entries, wanted)
}

// makeWay deletes a Secret whose type has to change, once the API server has said that it would accept the new one.
func (s *syncRun) makeWay(ctx context.Context, write func(kubeclient.Writer, *corev1.Secret) error) error {
	old := s.target.Secret
	fresh := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: old.Namespace, Name: old.Name, Labels: old.Labels, Annotations: old.Annotations}, Data: old.Data,
	}
	// The server validates before it looks for the name.
	if err := write(kubeclient.NewDryRunClient(s.Client), fresh.DeepCopy()); kubeclient.IgnoreAlreadyExists(err) != nil {
		return err
	}
	gone, err := s.pass.Owner().DeleteAsRead(ctx, s.Client, old.DeepCopy())
	if err == nil && !gone {
		return converge.Waiting(v1beta1.ReasonConflict,
			"Secret %s has to be made again to change its type, and a finalizer keeps it; remove that", old.Name)
	}
	s.target.Secret = fresh
	return err
}

// dropOldTarget deletes the target of the earlier name or kind, now that the new one is there.
func (s *syncRun) dropOldTarget(ctx context.Context) error {
	if old := s.target.old; old.Secret != "" && !s.object.Spec.Target.Retain {
		if err := s.deleteTarget(ctx, old); err != nil {
			return fmt.Errorf("deleting the earlier target %s: %w", old.Secret, err)
		}
	}
	return s.pass.Save(ctx, s.wantedTarget())
}

func (s *syncRun) deleteTarget(ctx context.Context, at syncRecord) error {
	if !at.ConfigMap {
		return s.pass.Owner().DeleteSecret(ctx, s.Client, s.Live, s.object.Namespace, at.Secret)
	}
	found, err := s.readTarget(ctx, at)
	if err != nil || !s.pass.Owner().Owns(found) {
		return err
	}
	if kube.IsShared(found.Secret) {
		return s.pass.Owner().WriteSecret(ctx, found.writer(s.Client), nil, found.Secret, nil, nil)
	}
	_, err = s.pass.Owner().DeleteAsRead(ctx, s.Client, found.configMap)
	return err
}
