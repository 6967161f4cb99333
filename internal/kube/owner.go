package kube

import (
	"context"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/purser-dev/purser/api/v1beta1"
)

const markVersion = "v1"

// Owner names the object that something was created for. It holds no UID, because a restored object has a new
// one and must still find what is its own.
type Owner struct {
	ClusterID, Kind, Namespace, Name string
}

// Mark is the owner's stored form, in Kubernetes and in outside systems. No part can contain a slash.
func (o Owner) Mark() string {
	return strings.Join([]string{markVersion, o.ClusterID, o.Kind, o.Namespace, o.Name}, "/")
}

// String describes the owner in a message.
func (o Owner) String() string {
	return fmt.Sprintf("%s %s of cluster %s", o.Kind, strings.TrimPrefix(o.Namespace+"/"+o.Name, "/"), o.ClusterID)
}

// ParseMark is the reverse of Mark.
func ParseMark(mark string) (Owner, bool) {
	parts := strings.Split(mark, "/")
	if len(parts) != 5 || parts[0] != markVersion {
		return Owner{}, false
	}
	return Owner{ClusterID: parts[1], Kind: parts[2], Namespace: parts[3], Name: parts[4]}, true
}

// IsCopy reports whether an object is someone's copy of a marked one. Its mark and owner references prove nothing.
func IsCopy(object metav1.Object) bool {
	original := object.GetAnnotations()[v1beta1.AnnotationOwnedName]
	return original != "" && original != object.GetName()
}

// IsControlledBy reports whether an object has owner as its controller, and is no copy of one that has.
func IsControlledBy(object, owner metav1.Object) bool {
	return metav1.IsControlledBy(object, owner) && !IsCopy(object)
}

// OwnerOf returns the owner that a Kubernetes object is marked with.
func OwnerOf(object metav1.Object) (Owner, bool) {
	if IsCopy(object) {
		return Owner{}, false
	}
	return ParseMark(object.GetAnnotations()[v1beta1.AnnotationOwner])
}

// Annotate sets one annotation.
func Annotate(object metav1.Object, key, value string) {
	object.SetAnnotations(with(object.GetAnnotations(), key, value))
}

// Stamp marks a Kubernetes object, which must have its name, as the owner's.
func (o Owner) Stamp(object metav1.Object) {
	Annotate(object, v1beta1.AnnotationOwner, o.Mark())
	Annotate(object, v1beta1.AnnotationOwnedName, object.GetName())
	object.SetLabels(with(object.GetLabels(), v1beta1.LabelManagedBy, v1beta1.ManagedBy))
}

func with(entries map[string]string, key, value string) map[string]string {
	if entries == nil {
		entries = map[string]string{}
	}
	entries[key] = value
	return entries
}

// Owns reports whether a Kubernetes object carries the owner's mark.
func (o Owner) Owns(object metav1.Object) bool {
	return object.GetAnnotations()[v1beta1.AnnotationOwner] == o.Mark() && !IsCopy(object)
}

// Delete deletes the object of object's kind and name if a live read shows the owner's mark. It reports whether
// nothing of the owner's is left under that name, which is not yet so right after a deletion that finalizers delay.
func (o Owner) Delete(ctx context.Context, writer client.Writer, live client.Reader, object client.Object) (gone bool, err error) {
	key := client.ObjectKeyFromObject(object)
	if err := live.Get(ctx, key, object); err != nil {
		return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
	}
	return o.DeleteAsRead(ctx, writer, object)
}

// DeleteAsRead is Delete for a caller that has read the object and judged by what it holds. It fails with a conflict if
// the object has changed since.
func (o Owner) DeleteAsRead(ctx context.Context, writer client.Writer, object client.Object) (gone bool, err error) {
	if !o.Owns(object) {
		return true, nil
	}
	if !object.GetDeletionTimestamp().IsZero() {
		return false, nil
	}
	preconditions := client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())}
	err = writer.Delete(ctx, object, preconditions, client.PropagationPolicy(metav1.DeletePropagationBackground))
	if client.IgnoreNotFound(err) != nil {
		return false, err
	}
	return len(object.GetFinalizers()) == 0, nil
}

// EnqueueOwner asks for a pass of the object of the given kind that an event's object is marked with. Unlike an
// owner reference, the mark survives a restore and works across namespaces.
func EnqueueOwner(kind string) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []reconcile.Request {
		owner, marked := OwnerOf(object)
		if !marked || owner.Kind != kind {
			return nil
		}
		return []reconcile.Request{{NamespacedName: types.NamespacedName{Namespace: owner.Namespace, Name: owner.Name}}}
	})
}
