package kube

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SecretMetadata is the object to watch, and to read from the cache, in place of a Secret. A cluster's Secrets are
// large and mostly none of Purser's business, so only their metadata is cached and content is read live.
func SecretMetadata() *metav1.PartialObjectMetadata { return coreMetadata("Secret") }

// ConfigMapMetadata is to ConfigMaps what SecretMetadata is to Secrets.
func ConfigMapMetadata() *metav1.PartialObjectMetadata { return coreMetadata("ConfigMap") }

func coreMetadata(kind string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}}
}

// Trim is the cache transform. It drops managed fields, and from cached metadata also kubectl's last-applied
// annotation, which repeats a Secret's whole content. Full objects keep it, since an update would erase it.
func Trim(cached any) (any, error) {
	if object, ok := cached.(metav1.Object); ok && object.GetManagedFields() != nil {
		object.SetManagedFields(nil)
	}
	if object, ok := cached.(*metav1.PartialObjectMetadata); ok {
		//nolint:staticcheck // A delete counts as a write even if the key is absent, and others may be reading the map.
		if _, found := object.Annotations[corev1.LastAppliedConfigAnnotation]; found {
			delete(object.Annotations, corev1.LastAppliedConfigAnnotation)
		}
	}
	return cached, nil
}
