package secrets

import (
	"context"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/purser-dev/purser/internal/kube"
)

// echoes keeps a Secret that a pass has created from causing another pass, which would read every Secret of the set
// again only to find nothing to do. Any event that is not provably such an echo gets through.
type echoes struct {
	mu sync.Mutex
	// bySet has the creations of each set's latest pass that the watch has yet to report, by the Secret's name.
	bySet map[client.ObjectKey]map[string]*creation
}

type creation struct {
	answered bool
	// version is the new Secret's resource version, or "" if the request failed.
	version string
	// judge is set if the watch was faster than the API server's answer.
	judge func()
}

// forget lets a set's outstanding echoes through. A new pass calls it, since it may sweep by a cache that lacks them.
func (e *echoes) forget(set client.ObjectKey) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.bySet, set)
}

// expect announces a creation. The caller passes the resulting resource version, or "", to answered.
func (e *echoes) expect(set client.ObjectKey, name string) (answered func(version string)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.bySet == nil {
		e.bySet = map[client.ObjectKey]map[string]*creation{}
	}
	if e.bySet[set] == nil {
		e.bySet[set] = map[string]*creation{}
	}
	c := &creation{}
	e.bySet[set][name] = c
	return func(version string) {
		e.mu.Lock()
		defer e.mu.Unlock()
		if c.answered, c.version = true, version; c.judge != nil {
			c.judge()
		}
	}
}

// appeared calls enqueue, now or once the creation has been answered, unless this version is the one that was created.
func (e *echoes) appeared(set client.ObjectKey, name, version string, enqueue func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	c := e.bySet[set][name]
	if c == nil {
		enqueue()
		return
	}
	if delete(e.bySet[set], name); len(e.bySet[set]) == 0 {
		delete(e.bySet, set)
	}
	c.judge = func() {
		if c.version != version {
			enqueue()
		}
	}
	if c.answered {
		c.judge()
	}
}

func (w *work) create(ctx context.Context, secret *corev1.Secret) error {
	answered := w.echoes.expect(client.ObjectKeyFromObject(w.set), secret.Name)
	err := w.Client.Create(ctx, secret)
	answered(secret.ResourceVersion)
	if apierrors.IsAlreadyExists(err) {
		// The Secret was taken to be absent, so this is a race like any other.
		return apierrors.NewConflict(corev1.Resource("secrets"), secret.Name, err)
	}
	return err
}

// setOf names the set that an object is marked with, if any.
func setOf(object client.Object) (set client.ObjectKey) {
	if owner, marked := kube.OwnerOf(object); marked && owner.Kind == "SecretSet" {
		set = client.ObjectKey{Namespace: owner.Namespace, Name: owner.Name}
	}
	return set
}

// withoutEchoes wraps the handler that asks for a pass of the set that a Secret is marked with.
type withoutEchoes struct {
	handler.EventHandler
	echoes *echoes
}

func (h withoutEchoes) Create(ctx context.Context, e event.CreateEvent, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) {
	h.echoes.appeared(setOf(e.Object), e.Object.GetName(), e.Object.GetResourceVersion(), func() { h.EventHandler.Create(ctx, e, queue) })
}

// enqueueOthers asks for a pass of the sets that name a Secret, but for the one that it is marked with.
func enqueueOthers(cache client.Reader, list client.ObjectList, named kube.References) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, secret client.Object) []reconcile.Request {
		owner := setOf(secret)
		return slices.DeleteFunc(kube.Requests(ctx, cache, list, named.To(client.ObjectKeyFromObject(secret))),
			func(request reconcile.Request) bool { return request.NamespacedName == owner })
	})
}
