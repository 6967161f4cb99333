package kube

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
)

// annotationKeys lists the keys of a Secret that Purser wrote. Any other key is someone else's, and is left alone.
const annotationKeys = "purser.dev/keys"

// ReadSecret returns a Secret, or an empty one of that name, without a resource version, if there is none.
func ReadSecret(ctx context.Context, live client.Reader, namespace, name string) (*corev1.Secret, error) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := live.Get(ctx, client.ObjectKeyFromObject(secret), secret); err != nil && !apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("reading Secret %s/%s: %w", namespace, name, err)
	}
	return secret, nil
}

// Exists reports whether an object came from the API server.
func Exists(object metav1.Object) bool { return object.GetResourceVersion() != "" }

// ControllerReference refers to the owner, whose present UID is given, so that garbage collection follows it.
func (o Owner) ControllerReference(owner metav1.Object) metav1.OwnerReference {
	return metav1.OwnerReference{
		APIVersion: v1beta1.GroupVersion.String(), Kind: o.Kind, Name: o.Name, UID: owner.GetUID(), Controller: new(true),
	}
}

// OwnKeys returns the keys of a Secret that Purser wrote.
func OwnKeys(secret *corev1.Secret) []string {
	if list, found := secret.Annotations[annotationKeys]; found {
		return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
	}
	// The first release kept no list, and let no other key stay.
	if _, marked := OwnerOf(secret); marked {
		return slices.Sorted(maps.Keys(secret.Data))
	}
	return nil
}

// IsShared reports whether a Secret has keys that Purser did not write. Deleting it would lose those, so it gets no owner
// reference, and DeleteSecret leaves it.
func IsShared(secret *corev1.Secret) bool {
	own := OwnKeys(secret)
	return slices.ContainsFunc(slices.Collect(maps.Keys(secret.Data)), func(key string) bool { return !slices.Contains(own, key) })
}

// DeleteSecret deletes a Secret of the owner's. One that is shared only loses Purser's keys, unless its type demands them.
func (o Owner) DeleteSecret(ctx context.Context, writer client.Writer, live client.Reader, namespace, name string) error {
	secret, err := ReadSecret(ctx, live, namespace, name)
	switch {
	case err != nil || !o.Owns(secret):
		return err
	case !IsShared(secret):
		_, err = o.DeleteAsRead(ctx, writer, secret)
		return err
	case secret.Type != corev1.SecretTypeOpaque || ptr.Deref(secret.Immutable, false):
		return nil
	}
	return o.WriteSecret(ctx, writer, nil, secret, nil, nil)
}

// SetData replaces the keys that Purser wrote before with data. Call it before a Secret is first marked.
func SetData(secret *corev1.Secret, data map[string][]byte) {
	merged := map[string][]byte{}
	maps.Copy(merged, secret.Data)
	for _, key := range OwnKeys(secret) {
		delete(merged, key)
	}
	maps.Copy(merged, data)
	secret.Data = merged
	Annotate(secret, annotationKeys, strings.Join(slices.Sorted(maps.Keys(data)), ","))
}

// Drifted reports whether a Secret lacks data because someone else has deleted it, or changed one of Purser's keys.
// It asks the API server's record of who wrote each key, since a digest in an annotation would give weak values away.
func Drifted(secret *corev1.Secret, data map[string][]byte) bool {
	if secret == nil || !Exists(secret) {
		return true
	}
	for _, entry := range secret.ManagedFields {
		var written struct {
			Data map[string]struct{} `json:"f:data"`
		}
		if entry.Manager != FieldOwner || entry.FieldsV1 == nil {
			continue
		}
		if json.Unmarshal(entry.FieldsV1.GetRawBytes(), &written) != nil || written.Data == nil {
			continue
		}
		return slices.ContainsFunc(OwnKeys(secret), func(key string) bool {
			wanted, stillWanted := data[key]
			_, untouched := written.Data["f:"+key]
			return stillWanted && !untouched && !bytes.Equal(wanted, secret.Data[key])
		})
	}
	return false
}

// Release takes the owner's mark and reference off a Secret from ReadSecret, and leaves its data.
func (o Owner) Release(ctx context.Context, writer client.Writer, secret *corev1.Secret) error {
	if !o.Owns(secret) {
		return nil
	}
	for _, key := range []string{v1beta1.AnnotationOwner, v1beta1.AnnotationOwnedName, annotationKeys} {
		delete(secret.Annotations, key)
	}
	delete(secret.Labels, v1beta1.LabelManagedBy)
	secret.OwnerReferences = slices.DeleteFunc(secret.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.Kind == o.Kind })
	return writer.Update(ctx, secret)
}

// WriteSecret makes a Secret from ReadSecret the owner's, with this data beside any keys of others, and writes it if
// that changes anything. The caller has checked that it may. edit, if set, changes other fields. Without an
// owner object the Secret is not collected with it, and keeps the owners that it has.
func (o Owner) WriteSecret(
	ctx context.Context, writer client.Writer, owner metav1.Object, secret *corev1.Secret, data map[string][]byte, edit func(*corev1.Secret),
) error {
	wanted := secret.DeepCopy()
	SetData(wanted, data)
	o.Stamp(wanted)
	wanted.OwnerReferences = slices.DeleteFunc(wanted.OwnerReferences, func(ref metav1.OwnerReference) bool {
		// An earlier controller would have the Secret collected when that goes.
		return ptr.Deref(ref.Controller, false) && (owner != nil || ref.Kind == o.Kind)
	})
	if owner != nil && !IsShared(wanted) {
		wanted.OwnerReferences = append(wanted.OwnerReferences, o.ControllerReference(owner))
	}
	if edit != nil {
		edit(wanted)
	}
	var err error
	switch {
	case !Exists(secret):
		err = writer.Create(ctx, wanted)
	case !maps.EqualFunc(secret.Data, wanted.Data, bytes.Equal) || !equality.Semantic.DeepEqual(secret.ObjectMeta, wanted.ObjectMeta):
		err = writer.Update(ctx, wanted)
	}
	if err != nil {
		return fmt.Errorf("writing Secret %s: %w", secret.Name, err)
	}
	*secret = *wanted
	return nil
}
