package fleet

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/wire"
	"github.com/purser-dev/purser/internal/kube"
)

// sweeper deletes the replicas that their agent has released, and those whose name belongs to no root. Neither
// deletion prunes anything.
type sweeper struct{ hub }

func setupSweeper(h hub) error {
	replicas := handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, root client.Object) []reconcile.Request {
		return kube.Requests(ctx, h.narrow, &v1beta1.ReplicatedPolicyList{}, client.MatchingFields{byReplicaName: replicaName(root)})
	})
	deleted := predicate.Funcs{
		CreateFunc: func(event.CreateEvent) bool { return false },
		UpdateFunc: func(event.UpdateEvent) bool { return false },
	}
	// Nearly every event is of a replica in use, and a root's deletion has an event of its own.
	doubtful := func(replica client.Object) bool {
		namespace, name, _ := strings.Cut(replica.GetName(), ".")
		return replica.(*v1beta1.ReplicatedPolicy).Spec.Withdrawn ||
			h.Cache.Get(context.Background(), client.ObjectKey{Namespace: namespace, Name: name}, &v1beta1.FleetPolicy{}, client.UnsafeDisableDeepCopy) != nil
	}
	return builder.ControllerManagedBy(h.Manager).Named("replica-sweeper").
		WatchesRawSource(source.Kind[client.Object](h.narrow, &v1beta1.ReplicatedPolicy{}, &handler.EnqueueRequestForObject{}, predicate.NewPredicateFuncs(doubtful))).
		Watches(&v1beta1.FleetPolicy{}, replicas, builder.WithPredicates(deleted)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 4,
			ReconciliationTimeout:   time.Minute,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](100*time.Millisecond, 30*time.Second),
		}).
		Complete(sweeper{h})
}

func (s sweeper) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	var replica v1beta1.ReplicatedPolicy
	if err := s.narrow.Get(ctx, request.NamespacedName, &replica); err != nil || !replica.DeletionTimestamp.IsZero() {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if !wire.Released(&replica) {
		if replica.Spec.Withdrawn {
			return reconcile.Result{}, nil
		}
		if found, err := s.hasRoot(ctx, replica.Name); found || err != nil {
			return reconcile.Result{}, err
		}
		log.FromContext(ctx).Info("Deleting a replica that has no root")
	}
	// The version guards against a cache that has yet to show a withdrawal, or its reversal.
	err := s.Client.Delete(ctx, &replica, client.Preconditions{UID: &replica.UID, ResourceVersion: &replica.ResourceVersion})
	if apierrors.IsConflict(err) {
		return reconcile.Result{}, nil // The change that caused it brings another pass.
	}
	return reconcile.Result{}, client.IgnoreNotFound(err)
}

// hasRoot takes "yes" from the cache, but "no" only from the API server.
func (s sweeper) hasRoot(ctx context.Context, name string) (bool, error) {
	var cached v1beta1.FleetPolicyList
	if err := s.Cache.List(ctx, &cached, client.MatchingFields{byReplicaName: name}, client.UnsafeDisableDeepCopy); err != nil || len(cached.Items) > 0 {
		return err == nil, err
	}
	namespace, _, _ := strings.Cut(name, ".")
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		return false, nil
	}
	var live metav1.PartialObjectMetadataList
	live.SetGroupVersionKind(v1beta1.GroupVersion.WithKind("FleetPolicyList"))
	if err := s.Live.List(ctx, &live, client.InNamespace(namespace)); err != nil {
		return false, fmt.Errorf("looking for the root of replica %s: %w", name, err)
	}
	return slices.ContainsFunc(live.Items, func(root metav1.PartialObjectMetadata) bool { return replicaName(&root) == name }), nil
}
