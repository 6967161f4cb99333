// Package hub holds the controllers that run on the hub of a fleet.
//
// The main one reconciles FleetPolicies (policy.go). One pass covers all of a policy's clusters. It gathers the clusters,
// bindings and replicas, waits for anything that a restore has yet to bring back (restore.go), renders what each cluster
// should have (delivery.go), writes the replicas that differ (replica.go), withdraws those that are no longer placed
// (withdraw.go), and sums up the agents' verdicts (report.go). Waves, gates and windows decide who gets a revision
// now (waves.go). The last one that reached every cluster is stored (history.go, revision.go) for the others (fallback.go).
//
// Replicas are too many and too large to cache whole, so the cache holds a summary of each, with a digest in place of
// the content (summary.go). That is why they are changed by JSON patches and never by updates.
//
// The other controllers give each MemberCluster its namespace and identity (member.go), sum up PolicyBindings
// (binding.go), hold tenants' replicas to their cluster's terms (terms.go), announce what the agents have found
// (evidence.go), and delete the replicas (sweeper.go), namespaces (departed.go) and revisions (revision.go)
// that are no longer needed.
package hub

import (
	"context"
	"fmt"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/fleet/wire"
	"github.com/purser-dev/purser/internal/kube"
)

// byReplicaName indexes replicas by their name, and roots by the name of their replicas.
const byReplicaName = "replicaName"

// hub is what the controllers share.
type hub struct {
	converge.Env
	// filtered caches summaries of replicas, and of other kinds only the objects that are named for agents.
	// Replicas must never be read through Env.Client, which would cache every one of them whole.
	filtered cache.Cache
	creator  kube.Creator
}

// Setup adds the hub's controllers to the manager.
func Setup(ctx context.Context, env converge.Env) error {
	filtered, err := newFilteredCache(env)
	if err != nil {
		return fmt.Errorf("making the cache of replicas: %w", err)
	}
	creator, err := kube.NewCreator(env.Manager.GetConfig(), env.Manager.GetHTTPClient())
	if err != nil {
		return err
	}
	h := hub{Env: env, filtered: filtered, creator: creator}
	if err := filtered.IndexField(ctx, &v1beta1.ReplicatedPolicy{}, byReplicaName, func(replica client.Object) []string {
		return []string{replica.GetName()}
	}); err != nil {
		return err
	}
	if err := env.Cache.IndexField(ctx, &v1beta1.FleetPolicy{}, byReplicaName, func(root client.Object) []string {
		return []string{replicaName(root)}
	}); err != nil {
		return err
	}
	for _, setup := range []func(hub) error{
		setupMembers, setupPolicies, setupBindings, setupSweeper, setupTenancy, setupEvidence, setupDeparted, setupOrphanedRevisions,
	} {
		if err := setup(h); err != nil {
			return err
		}
	}
	return nil
}

func newFilteredCache(env converge.Env) (cache.Cache, error) {
	agents := cache.ByObject{Field: fields.OneTermEqualSelector("metadata.name", wire.Agent)}
	filtered, err := cluster.New(env.Manager.GetConfig(), func(options *cluster.Options) {
		options.Scheme = kube.Scheme
		options.HTTPClient = env.Manager.GetHTTPClient()
		options.Logger = env.Manager.GetLogger()
		options.Cache.DefaultTransform = kube.Trim
		options.Cache.ByObject = map[client.Object]cache.ByObject{
			&v1beta1.ReplicatedPolicy{}: {Transform: summarize},
			&coordinationv1.Lease{}:     agents,
			&corev1.ServiceAccount{}:    agents,
			&rbacv1.Role{}:              agents,
			&rbacv1.RoleBinding{}:       agents,
		}
	})
	if err != nil {
		return nil, err
	}
	return filtered.GetCache(), env.Manager.Add(filtered)
}

func replicaName(root client.Object) string {
	return wire.ReplicaName(root.GetNamespace(), root.GetName())
}
