package kube

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
)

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
	return metav1.OwnerReference{APIVersion: v1beta1.GroupVersion.String(), Kind: o.Kind, Name: o.Name, UID: owner.GetUID(), Controller: new(true)}
}

// WriteSecret makes a Secret from ReadSecret the owner's, with exactly this data, and writes it if that changes
// anything. The caller has checked that it may. edit, if set, changes other fields.
func (o Owner) WriteSecret(ctx context.Context, writer client.Writer, owner metav1.Object, secret *corev1.Secret, data map[string][]byte, edit func(*corev1.Secret)) error {
	wanted := secret.DeepCopy()
	o.Stamp(wanted)
	// An earlier controller would have the Secret collected when that goes.
	wanted.OwnerReferences = append(
		slices.DeleteFunc(wanted.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.Controller != nil && *ref.Controller }),
		o.ControllerReference(owner))
	wanted.Data = data
	if edit != nil {
		edit(wanted)
	}
	var err error
	switch {
	case !Exists(secret):
		err = writer.Create(ctx, wanted)
	case !maps.EqualFunc(secret.Data, data, bytes.Equal) || !equality.Semantic.DeepEqual(secret.ObjectMeta, wanted.ObjectMeta):
		err = writer.Update(ctx, wanted)
	}
	if err != nil {
		return fmt.Errorf("writing Secret %s: %w", secret.Name, err)
	}
	*secret = *wanted
	return nil
}
