// Package vault holds the controllers that keep keys, secrets and certificates in Vault.
package vault

import (
	"context"
	"sync"

	"github.com/purser-dev/purser/internal/converge"
)

// +kubebuilder:rbac:roleName=purser-operator-vault,groups=purser.dev,resources=vaultconnections;vaultengines;transitkeys;kvsecrets;certificateauthorities;certificateroles;vaultbindings;vaultsyncs,verbs=get;list;watch;patch
// +kubebuilder:rbac:roleName=purser-operator-vault,groups=purser.dev,resources=vaultconnections/status;vaultengines/status;transitkeys/status;kvsecrets/status;certificateauthorities/status;certificateroles/status;vaultbindings/status;vaultsyncs/status,verbs=update
// +kubebuilder:rbac:roleName=purser-operator-vault,groups="",resources=secrets,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:roleName=purser-operator-vault,groups="",resources=serviceaccounts/token,resourceNames=purser-vault,verbs=create,namespace=purser-system

// Kinds are the kinds of this domain.
var Kinds = []string{"VaultConnection", "VaultEngine", "TransitKey", "KVSecret", "CertificateAuthority", "CertificateRole", "VaultBinding", "VaultSync"}

// domain is what the controllers share.
type domain struct {
	converge.Env
	clients *clients
	// unmounting is held for writing from the check that an engine is empty until it is unmounted, and for reading
	// while something is put into any engine. Vault itself would destroy what arrives in between.
	unmounting sync.RWMutex
	accounts   accountLocks
}

// Setup adds the domain's controllers to the manager.
func Setup(ctx context.Context, env converge.Env) error {
	d := &domain{Env: env, clients: newClients(env)}
	for _, setup := range []func(context.Context) error{
		d.setUpConnections, d.setUpEngines, d.setUpKeys, d.setUpSecrets, d.setUpAuthorities, d.setUpRoles, d.setUpBindings, d.setUpSyncs,
	} {
		if err := setup(ctx); err != nil {
			return err
		}
	}
	return nil
}
