package kube_test

import (
	"context"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/internal/dev/testkit"
	"github.com/purser-dev/purser/internal/kube"
)

var kit testkit.Kit

func TestMain(m *testing.M) { kit.Main(m, nil) }

// racedReader lets someone else act right after each read.
type racedReader struct {
	client.Reader
	after func()
}

func (r racedReader) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	defer r.after()
	return r.Reader.Get(ctx, key, object, options...)
}

func TestKeyThatIsAddedDuringADeletionStays(t *testing.T) {
	ctx, namespace, live := t.Context(), kit.Namespace(t), kit.Hub.Client
	owner := kube.Owner{ClusterID: "hub", Kind: "SecretSet", Namespace: namespace, Name: "shop"}
	secret := testkit.Secret(namespace, "db", nil)
	testkit.Must(t, owner.WriteSecret(ctx, live, nil, secret, map[string][]byte{"ours": []byte("a")}, nil))
	addKey := func() { kit.Edit(t, secret, func() { secret.Data["theirs"] = []byte("b") }) }

	err := owner.DeleteSecret(ctx, live, racedReader{live, addKey}, namespace, "db")
	if !apierrors.IsConflict(err) {
		t.Fatalf("the deletion of a Secret that has changed returned %v, not a conflict", err)
	}
	testkit.Must(t, owner.DeleteSecret(ctx, live, live, namespace, "db"))
	testkit.Equal(t, "the Secret", map[string]string{"theirs": "b"}, kit.SecretData(t, namespace, "db"))
}
