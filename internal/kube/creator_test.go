package kube_test

import (
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/dev/testkit"
	"github.com/purser-dev/purser/internal/kube"
)

func TestCreatorReturnsTheStoredMetadataAndRefusesUnknownFields(t *testing.T) {
	httpClient, err := rest.HTTPClientFor(kit.Hub.Config)
	testkit.Must(t, err)
	creator, err := kube.NewCreator(kit.Hub.Config, httpClient)
	testkit.Must(t, err)
	namespace := kit.Namespace(t)
	config := func(name, field string) *unstructured.Unstructured {
		object := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"hosts": []any{"a.test"}, field: "Shadow"}}}
		object.SetGroupVersionKind(v1beta1.GroupVersion.WithKind("AuthConfig"))
		object.SetNamespace(namespace)
		object.SetName(name)
		return object
	}

	stored, err := creator.Create(t.Context(), "authconfigs", config("known", "mode"))
	testkit.Must(t, err)
	live := &v1beta1.AuthConfig{ObjectMeta: testkit.Meta(namespace, "known")}
	kit.Get(t, live)
	testkit.Equal(t, "the UID and version", string(live.UID)+live.ResourceVersion, string(stored.UID)+stored.ResourceVersion)
	testkit.Equal(t, "the writer", kube.FieldOwner, live.ManagedFields[0].Manager)

	if _, err := creator.Create(t.Context(), "authconfigs", config("known", "mode")); !apierrors.IsAlreadyExists(err) {
		t.Errorf("creating it again returned %v", err)
	}
	_, err = creator.Create(t.Context(), "authconfigs", config("unknown", "future"))
	if err == nil || !strings.Contains(err.Error(), `unknown field "spec.future"`) {
		t.Errorf("an unknown field returned %v", err)
	}
}
