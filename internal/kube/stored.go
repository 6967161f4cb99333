package kube

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
)

// AsStored returns an object of one of Kubernetes' own kinds as its Go type writes it, which stands in for the API
// server's normalising of quantities and of empty fields. An object that no type can hold whole comes back as it is.
func AsStored(object map[string]any) map[string]any {
	typed, err := scheme.Scheme.New((&unstructured.Unstructured{Object: object}).GroupVersionKind())
	if err != nil || runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(object, typed, true) != nil {
		return object
	}
	normal, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	if err != nil {
		return object
	}
	return normal
}
