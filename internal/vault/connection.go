package vault

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	kubeclient "sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/kube"
	"github.com/purser-dev/purser/internal/vault/plan"
)

// connections reconciles VaultConnections. Its pass is the one probe that asks a Vault which is down on behalf of
// all objects.
type connections struct{ *domain }

func (d *domain) setUpConnections(ctx context.Context) error {
	bySecret, err := kube.IndexReferences(ctx, d.Cache, &v1beta1.VaultConnection{}, &v1beta1.VaultConnectionList{}, "secrets",
		func(c *v1beta1.VaultConnection) []kubeclient.ObjectKey { return connectionSecrets(c, d.Namespace) })
	if err != nil {
		return err
	}
	loop := converge.NewLoop(d.Env, connections{d}, converge.Options{Polls: true})
	return loop.Builder().
		Watches(kube.SecretMetadata(), bySecret.Enqueue()).
		WatchesRawSource(source.Channel(d.clients.tripped, &handler.EnqueueRequestForObject{})).
		Complete(loop)
}

func (r connections) Sync(ctx context.Context, pass *converge.Pass[*v1beta1.VaultConnection]) error {
	connection := pass.Object
	connection.Status.PathPrefix = plan.Prefix(connection.Spec, r.ClusterID)
	vault, err := r.clients.get(ctx, connection)
	if err != nil {
		return err
	}
	health, err := vault.Probe(ctx)
	if err != nil {
		return explain(err)
	}
	connection.Status.Version = health.Version
	if !health.Refresh.IsZero() {
		pass.After(time.Until(health.Refresh))
	}
	pass.Ready(v1beta1.ReasonConnected, "Vault at %s is unsealed and accepts the login", connection.Spec.Address)
	return nil
}

func (r connections) Forget(key types.NamespacedName) { r.clients.forget(key.Name) }
