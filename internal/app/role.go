// Package app wires the three roles: operator, agent and authz.
package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/purser-dev/purser/internal/kube"
)

// DefaultNamespace is where Purser is installed unless it is told otherwise.
const DefaultNamespace = "purser-system"

// Endpoints are the addresses on which a role reports about itself. An empty address turns its endpoint off.
type Endpoints struct {
	// Health serves /healthz and /readyz.
	Health string
	// Metrics serves /metrics.
	Metrics string
}

// Listen opens a TCP port, and names the flag to change if that fails.
func Listen(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("the address %s is already in use; stop what listens there, or choose another with --%s", address, flag)
	} else if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: %w; check --%s", address, err, flag)
	}
	return listener, nil
}

// Serve opens the endpoints and serves them until stop is called. /readyz answers 503 with ready's error.
// They outlive ctx, so that a role can still be observed while it drains.
func (e Endpoints) Serve(ctx context.Context, ready func() error) (stop func(), err error) {
	health := http.NewServeMux()
	health.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	health.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := ready(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	measures := http.NewServeMux()
	measures.Handle("GET /metrics", promhttp.HandlerFor(metrics.Registry, promhttp.HandlerOpts{}))

	var servers []*http.Server
	stop = func() {
		for _, server := range servers {
			_ = server.Close()
		}
	}
	for _, endpoint := range []struct {
		flag, address string
		handler       http.Handler
	}{{"health-address", e.Health, health}, {"metrics-address", e.Metrics, measures}} {
		if endpoint.address == "" {
			continue
		}
		listener, err := Listen(ctx, endpoint.flag, endpoint.address)
		if err != nil {
			stop()
			return nil, err
		}
		server := &http.Server{Handler: endpoint.handler, ReadHeaderTimeout: 10 * time.Second}
		servers = append(servers, server)
		go func() {
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				log.FromContext(ctx).Error(err, "An endpoint stopped", "address", endpoint.address)
			}
		}()
	}
	return stop, nil
}

// newManager makes a manager with the settings that every role shares. It logs to ctx's logger.
func newManager(ctx context.Context, cluster *rest.Config, options manager.Options) (manager.Manager, error) {
	options.Scheme = kube.Scheme
	options.Logger = log.FromContext(ctx)
	options.BaseContext = func() context.Context { return context.WithoutCancel(ctx) }
	options.Metrics = metricsserver.Options{BindAddress: "0"} // Endpoints serves them
	options.Cache.DefaultTransform = kube.Trim
	options.Client.FieldOwner = kube.FieldOwner
	options.Client.Cache = &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}, &corev1.ConfigMap{}}}
	// The check is per process, and tests start a role many times in one.
	options.Controller = config.Controller{SkipNameValidation: new(true)}
	mgr, err := manager.New(kube.Tune(cluster), options)
	if err != nil {
		return nil, fmt.Errorf("connecting to the cluster at %s: %w", cluster.Host, err)
	}
	return mgr, nil
}

// cacheReadiness is ready while a manager's cache is filled, whether or not the manager leads.
type cacheReadiness struct {
	cache  cache.Cache
	filled atomic.Bool
}

func (r *cacheReadiness) Start(ctx context.Context) error {
	r.filled.Store(r.cache.WaitForCacheSync(ctx))
	<-ctx.Done()
	r.filled.Store(false)
	return nil
}

func (*cacheReadiness) NeedLeaderElection() bool { return false }

func (r *cacheReadiness) ready() error {
	if !r.filled.Load() {
		return errors.New("the cluster's objects are not loaded")
	}
	return nil
}
