// Package kube holds what every domain needs from Kubernetes: the scheme, ownership marks, derived names,
// indexes, and APIs that may be installed later.
package kube

import (
	routev1 "github.com/openshift/api/route/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/purser-dev/purser/api/v1beta1"
)

// Scheme knows every kind that Purser handles as a Go type.
var Scheme = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(
		clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, gatewayv1.Install, routev1.Install, v1beta1.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}()
