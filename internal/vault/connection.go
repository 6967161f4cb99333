package vault

import (
	"cmp"
	"context"
	"sync"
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
type connections struct {
	*domain
	// proven holds, by name, when the login of bindings was last tried.
	proven *sync.Map
	// unbound holds, by connectionLogin, when one of its bindings was seen to go.
	unbound *sync.Map
	started time.Time
}

type connectionPass = converge.Pass[*v1beta1.VaultConnection]

// connectionRecord is a VaultConnection's durable record.
type connectionRecord struct {
	// Key is that of "purser encrypt", and Losses counts its approved losses.
	Key    plan.Fingerprint `json:"key,omitzero"`
	Losses int              `json:"losses,omitempty"`
	// Reviewer is a digest of the token that Vault was given, and does not show again.
	Reviewer string `json:"reviewer,omitempty"`
	// Bindings says that roles may exist, which have to be revoked if spec.bindings goes.
	Bindings bool `json:"bindings,omitempty"`
}

func (d *domain) setUpConnections(ctx context.Context) error {
	bySecret, err := kube.IndexReferences(ctx, d.Cache, &v1beta1.VaultConnection{}, &v1beta1.VaultConnectionList{}, "secrets",
		func(c *v1beta1.VaultConnection) []kubeclient.ObjectKey {
			secrets := connectionSecrets(c, d.Namespace)
			if login := c.Spec.Bindings; login != nil && login.ReviewerSecretRef != nil {
				secrets = append(secrets, kubeclient.ObjectKey{Namespace: d.Namespace, Name: login.ReviewerSecretRef.Name})
			}
			return secrets
		})
	if err != nil {
		return err
	}
	r := connections{domain: d, proven: &sync.Map{}, unbound: &sync.Map{}, started: time.Now()}
	loop := converge.NewLoop(d.Env, r, converge.Options{Polls: true})
	return loop.Builder().
		Watches(&v1beta1.VaultBinding{}, r.noteDeletedBindings()).
		Watches(kube.SecretMetadata(), bySecret.Enqueue()).
		WatchesRawSource(source.Channel(d.clients.tripped, &handler.EnqueueRequestForObject{})).
		WatchesRawSource(converge.Monitor(d.Env, &v1beta1.VaultConnectionList{}, r.stillUnsealed)).
		Complete(loop)
}

func (r connections) stillUnsealed(connection *v1beta1.VaultConnection) func(context.Context) bool {
	return func(ctx context.Context) bool {
		vault, err := r.clients.get(ctx, connection)
		if err == nil && !vault.IsServing() {
			_, err = vault.Version(ctx)
		}
		return err == nil
	}
}

func (r connections) Sync(ctx context.Context, pass *connectionPass) error {
	connection := pass.Object
	connection.Status.PathPrefix = plan.Prefix(connection.Spec, r.ClusterID)
	if err := pass.Hold(ctx, true); err != nil {
		return err
	}
	if err := r.dropDeleted(ctx, pass); err != nil {
		return err
	}
	vault, err := r.reach(ctx, connection, "")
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
	record, err := converge.LoadRecord[connectionRecord](connection)
	if err != nil {
		return err
	}
	// No part needs another, so all are tried.
	leaseErr := r.revokeAbandonedLeases(ctx, vault)
	revokeErr := r.revokeWithdrawn(ctx, pass, vault, &record)
	keyErr := r.ensureEncryptionKey(ctx, pass, vault, &record)
	loginErr := r.ensureLogin(ctx, pass, vault, &record)
	if err := cmp.Or(leaseErr, revokeErr, keyErr, loginErr); err != nil {
		return explain(err)
	}
	if connection.Spec.Auth == (v1beta1.VaultAuth{}) {
		pass.Ready(v1beta1.ReasonConnected, "Vault at %s is unsealed", connection.Spec.Address)
	} else {
		pass.Ready(v1beta1.ReasonConnected, "Vault at %s is unsealed and accepts the login", connection.Spec.Address)
	}
	return nil
}

func (r connections) Forget(key types.NamespacedName) {
	r.clients.forget(key.Name)
	r.proven.Delete(key.Name)
	r.forgetUnbound(key.Name, time.Now())
}
