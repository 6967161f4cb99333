// Package v1beta1 holds the kinds of the purser.dev API group.
//
// +kubebuilder:object:generate=true
// +groupName=purser.dev
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of every kind in this package.
var GroupVersion = schema.GroupVersion{Group: "purser.dev", Version: "v1beta1"}

// knownTypes is filled by each kind's file.
var knownTypes []runtime.Object

func register(types ...runtime.Object) {
	knownTypes = append(knownTypes, types...)
}

// AddToScheme adds every kind in this package to a scheme.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, knownTypes...)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
