package kube

import (
	"context"
	"encoding/json"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// acceptMetadata asks for an object's metadata alone, as client-go's metadata client does. That client cannot create.
const acceptMetadata = "application/vnd.kubernetes.protobuf;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"

// Creator creates objects without having the API server send each one back whole. For a policy that goes to many clusters,
// reading those replies took a quarter of the hub's CPU.
type Creator struct{ client rest.Interface }

// NewCreator makes a Creator that shares the connections of httpClient.
func NewCreator(config *rest.Config, httpClient *http.Client) (Creator, error) {
	restClient, err := rest.UnversionedRESTClientForConfigAndClient(metadata.ConfigFor(config), httpClient)
	return Creator{restClient}, err
}

// Create returns the stored metadata of a namespaced custom resource, whose apiVersion and kind must be set. A field that the
// server does not know is an error.
func (c Creator) Create(ctx context.Context, resource string, object client.Object) (metav1.ObjectMeta, error) {
	body, err := json.Marshal(object)
	if err != nil {
		return metav1.ObjectMeta{}, err
	}
	kind := object.GetObjectKind().GroupVersionKind()
	var stored metav1.PartialObjectMetadata
	err = c.client.Post().AbsPath("/apis", kind.Group, kind.Version).Namespace(object.GetNamespace()).Resource(resource).
		Param("fieldManager", FieldOwner).Param("fieldValidation", metav1.FieldValidationStrict).
		SetHeader("Content-Type", "application/json").SetHeader("Accept", acceptMetadata).
		Body(body).Do(ctx).Into(&stored)
	return stored.ObjectMeta, err
}
