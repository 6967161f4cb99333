package vault

import (
	"cmp"
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	kubeclient "sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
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
}

type connectionPass = converge.Pass[*v1beta1.VaultConnection]

// connectionRecord is a VaultConnection's durable record.
type connectionRecord struct {
	// Key is that of "purser encrypt", and Losses counts its approved losses.
	Key    plan.Fingerprint `json:"key,omitzero"`
	Losses int              `json:"losses,omitempty"`
	// Reviewer is a digest of the token that Vault was given, and does not show again.
	Reviewer string `json:"reviewer,omitempty"`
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
	loop := converge.NewLoop(d.Env, connections{d, &sync.Map{}}, converge.Options{Polls: true})
	return loop.Builder().
		Watches(kube.SecretMetadata(), bySecret.Enqueue()).
		WatchesRawSource(source.Channel(d.clients.tripped, &handler.EnqueueRequestForObject{})).
		Complete(loop)
}

func (r connections) Sync(ctx context.Context, pass *connectionPass) error {
	connection := pass.Object
	connection.Status.PathPrefix = plan.Prefix(connection.Spec, r.ClusterID)
	if err := pass.Hold(ctx, true); err != nil {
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
	// Neither part needs the other, so both are tried.
	if err := cmp.Or(r.ensureEncryptionKey(ctx, pass, vault, &record), r.ensureLogin(ctx, pass, vault, &record)); err != nil {
		return explain(err)
	}
	pass.Ready(v1beta1.ReasonConnected, "Vault at %s is unsealed and accepts the login", connection.Spec.Address)
	return nil
}

// usersInterval is how often a connection that is being deleted looks for the objects that still need it.
const usersInterval = 2 * time.Second

// Cleanup changes nothing in Vault. It keeps the connection for the objects that cannot be deleted without it.
func (r connections) Cleanup(ctx context.Context, pass *connectionPass) error {
	users, err := r.users(ctx, pass.Object.Name)
	if err != nil || len(users) == 0 {
		return err
	}
	if vault, err := r.clients.get(ctx, pass.Object); err == nil {
		// Only a probe closes the breaker. If it fails, the objects say so themselves.
		_, _ = vault.Probe(ctx)
	}
	return converge.Waiting(v1beta1.ReasonConnectionInUse, "this connection is needed to clean up after %s; it goes when they have been deleted", some(users)).
		RetryAfter(usersInterval)
}

func (r connections) users(ctx context.Context, name string) (users []string, err error) {
	for kind, list := range map[string]kubeclient.ObjectList{
		"VaultEngine": &v1beta1.VaultEngineList{}, plan.KindTransitKey: &v1beta1.TransitKeyList{}, plan.KindKVSecret: &v1beta1.KVSecretList{},
		plan.KindAuthority: &v1beta1.CertificateAuthorityList{}, plan.KindRole: &v1beta1.CertificateRoleList{}, "VaultBinding": &v1beta1.VaultBindingList{},
	} {
		if err := r.Client.List(ctx, list, kubeclient.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		err = meta.EachListItem(list, func(item runtime.Object) error {
			object := item.(kubeclient.Object)
			if at, _ := placement(object); at.Connection == name && controllerutil.ContainsFinalizer(object, v1beta1.Finalizer) {
				users = append(users, kind+" "+kubeclient.ObjectKeyFromObject(object).String())
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return users, nil
}

func (r connections) Forget(key types.NamespacedName) {
	r.clients.forget(key.Name)
	r.proven.Delete(key.Name)
}
