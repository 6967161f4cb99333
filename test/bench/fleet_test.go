//go:build bench

package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/app"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/dev/sandbox"
	"github.com/purser-dev/purser/internal/dev/testkit"
	"github.com/purser-dev/purser/internal/fleet/join"
	"github.com/purser-dev/purser/internal/fleet/wire"
	"github.com/purser-dev/purser/internal/kube"
)

const fleetPolicies, fleetEdits = 10, 4

// fleetWarmUp policies are written untimed before each side's turn. The API server is slower by a tenth in its first
// seconds after a rest, and only the operator's turn follows one.
const fleetWarmUp = 3

const tenant = `{namespace: default, serviceAccount: {namespace: default, name: deployer}}`

var fleetRights = sandbox.OperatorRoles("fleet")

// The large fleets' agents are simulated: the bench renews their leases and writes their reports. Every policy is a
// tenant's.
func TestFleet(t *testing.T) {
	t.Run("propagation", fleetPropagation)
	t.Run("scale", fleetScale)
	t.Run("largest", fleetLargest)
	t.Run("agent", fleetAgent)
}

// simulated is a hub whose clusters exist only there.
type simulated struct {
	t        *testing.T
	hub      *sandbox.Cluster
	clusters int
	operator process
}

func (s *simulated) startOperator() {
	s.operator = startRole(s.t, s.hub, "operator", fleetRights, "--domains=fleet", "--cluster-id=bench")
}

func simulate(t *testing.T, clusters int) *simulated {
	s := &simulated{t: t, hub: startCluster(t), clusters: clusters}
	s.startOperator()
	createMany(t, s.hub, clusters, func(i int) []client.Object {
		return []client.Object{object[v1beta1.MemberCluster](`{metadata: {name: c%d}, spec: {leaseSeconds: 3600, tenants: [%s]}}`, i, tenant)}
	})
	s.awaitClusters(func(c *v1beta1.MemberCluster) bool {
		return converge.ReadyCondition(c) != nil && converge.ReadyCondition(c).Reason == v1beta1.ReasonNotJoined
	})
	renewal := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"renewTime":%q}}`, metav1.NowMicro().UTC().Format(metav1.RFC3339Micro)))
	inParallel(t, 16, clusters, func(ctx context.Context, _, i int) error {
		return s.hub.Client.Patch(ctx, &coordinationv1.Lease{ObjectMeta: testkit.Meta(clusterNamespace(i), wire.Agent)}, renewal)
	})
	s.awaitClusters(func(c *v1beta1.MemberCluster) bool { return converge.IsReady(c) })
	return s
}

func clusterNamespace(i int) string { return wire.Namespace("c" + strconv.Itoa(i)) }

func (s *simulated) awaitClusters(want func(*v1beta1.MemberCluster) bool) {
	for poll := time.Tick(time.Second); ; <-poll {
		var list v1beta1.MemberClusterList
		testkit.Must(s.t, s.hub.Client.List(s.t.Context(), &list))
		if !slices.ContainsFunc(list.Items, func(c v1beta1.MemberCluster) bool { return !want(&c) }) {
			return
		}
	}
}

func benchPolicy(name, level string, bytes int) *v1beta1.FleetPolicy {
	return object[v1beta1.FleetPolicy](`{metadata: {namespace: default, name: %s}, spec: {placement: {clusterSelector: {}}, mode: Enforce, prune: Never, rules: [
 {name: settings, require: Applied, object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: %[1]s}, data: {level: %s, padding: %q}}}]}}`,
		name, level, strings.Repeat("x", bytes))
}

// timed runs do, and returns the seconds until a watch has seen the given number of replica writes.
func (s *simulated) timed(writes int, do func()) float64 {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(v1beta1.GroupVersion.WithKind("ReplicatedPolicyList"))
	testkit.Must(s.t, s.hub.Client.List(s.t.Context(), list, client.Limit(1)))
	began, done, version := time.Now(), make(chan struct{}), list.ResourceVersion
	go func() { defer close(done); do() }()
	for writes > 0 {
		// The API server drops a watch that falls behind.
		events, err := s.hub.Client.Watch(s.t.Context(), list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version}})
		testkit.Must(s.t, err)
		for event := range events.ResultChan() {
			if event.Type == watch.Error {
				s.t.Fatalf("watching replicas: %v", event.Object)
			}
			version = event.Object.(client.Object).GetResourceVersion()
			if writes--; writes == 0 {
				break
			}
		}
		events.Stop()
	}
	took := time.Since(began).Seconds()
	<-done
	return took
}

func (s *simulated) create(prefix string, policies, bytes int) float64 {
	return s.timed(policies*s.clusters, func() {
		createMany(s.t, s.hub, policies, func(i int) []client.Object { return []client.Object{benchPolicy(prefix+strconv.Itoa(i), "one", bytes)} })
	})
}

// cost is what a delivery took, in seconds. Other load hardly changes those of CPU.
type cost struct{ took, operatorCPU, apiServerCPU float64 }

// createAtRest waits for an idle operator first.
func (s *simulated) createAtRest(prefix string, policies, bytes int) cost {
	s.settle()
	operator, apiServer := s.operator.cpu(s.t), apiServerCPU(s.t, s.hub)
	took := s.create(prefix, policies, bytes)
	return cost{took, (s.operator.cpu(s.t) - operator).Seconds(), apiServerCPU(s.t, s.hub) - apiServer}
}

func holdGrowth(t *testing.T, budget string, large, small cost) {
	t.Helper()
	hold(t, budget, large.took/small.took, "%.1f s against %.1f s; the operator's CPU %.1f s against %.1f s, the API server's %.1f s against %.1f s",
		large.took, small.took, large.operatorCPU, small.operatorCPU, large.apiServerCPU, small.apiServerCPU)
}

// settle waits until the operator has stopped using the processor.
func (s *simulated) settle() {
	for before, poll := time.Duration(-1), time.Tick(1200*time.Millisecond); s.operator.cpu(s.t)-before > 30*time.Millisecond; <-poll {
		before = s.operator.cpu(s.t)
	}
}

// bare makes the hub's writes for a round, with its identity and while it is stopped. Its replicas are withdrawn, so
// that the next round's operator leaves them alone.
func (s *simulated) bare(prefix string, bytes int) (created float64, edited []float64) {
	identity, err := s.hub.Identity(s.t.Context(), "purser-operator", fleetRights...)
	testkit.Must(s.t, err)
	c, err := kube.NewClient(kube.Tune(identity))
	testkit.Must(s.t, err)
	replica := func(policy, cluster int, content *v1beta1.PolicyContent) *v1beta1.ReplicatedPolicy {
		name := prefix + strconv.Itoa(policy)
		r := &v1beta1.ReplicatedPolicy{
			ObjectMeta: metav1.ObjectMeta{Namespace: clusterNamespace(cluster), Name: "default." + name, Labels: map[string]string{v1beta1.LabelRootPolicy: "default." + name}},
			Spec:       v1beta1.ReplicatedPolicySpec{Withdrawn: true, PolicyRevision: v1beta1.PolicyRevision{Revision: "5d41402a", Mode: v1beta1.ModeEnforce, Content: content}},
		}
		r.Spec.RunAs = &v1beta1.MemberAccount{Namespace: "default", Name: "deployer"}
		kube.Owner{ClusterID: "bench", Kind: "FleetPolicy", Namespace: "default", Name: name}.Stamp(r)
		return r
	}
	one, two := benchPolicy(prefix, "one", bytes), benchPolicy(prefix, "two", bytes)
	create := func(first, policies int) float64 {
		return s.timed(policies*s.clusters, func() {
			inParallel(s.t, 64, policies*s.clusters, func(ctx context.Context, _, i int) error {
				return c.Create(ctx, replica(first+i/s.clusters, i%s.clusters, one.Spec.PolicyContent.DeepCopy()))
			})
		})
	}
	create(fleetPolicies, fleetWarmUp)
	created = create(0, fleetPolicies)
	spec, err := json.Marshal(replica(0, 0, &two.Spec.PolicyContent).Spec)
	testkit.Must(s.t, err)
	for policy := range fleetEdits {
		edited = append(edited, s.timed(s.clusters, func() {
			inParallel(s.t, 16, s.clusters, func(ctx context.Context, _, i int) error {
				return c.Patch(ctx, replica(policy, i, nil), replace("/spec", spec))
			})
		}))
	}
	return created, edited
}

func replace(path string, value []byte) client.Patch {
	return client.RawPatch(types.JSONPatchType, fmt.Appendf(nil, `[{"op":"add","path":%q,"value":%s}]`, path, value))
}

func fleetPropagation(t *testing.T) {
	const rounds, bytes = 5, 1000
	s := simulate(t, 200)
	var creates, edits, bareCreates, bareEdits []float64
	var writes float64
	var cpu time.Duration
	for round := range rounds {
		s.settle()
		before, prefix := served(t, s.hub)["replicatedpolicies"], fmt.Sprintf("round%d-", round)
		s.create("warm-"+prefix, fleetWarmUp, bytes)
		used := s.operator.cpu(t)
		creates = append(creates, s.create(prefix, fleetPolicies, bytes))
		cpu += s.operator.cpu(t) - used
		for i := range fleetEdits {
			s.settle()
			policy := benchPolicy(prefix+strconv.Itoa(i), "two", bytes)
			rules, err := json.Marshal(policy.Spec.Rules)
			testkit.Must(t, err)
			edits = append(edits, s.timed(s.clusters, func() { testkit.Must(t, s.hub.Client.Patch(t.Context(), policy, replace("/spec/rules", rules))) }))
		}
		s.settle()
		writes += served(t, s.hub)["replicatedpolicies"] - before
		s.operator.Stop(time.Second)
		created, edited := s.bare("bare-"+prefix, bytes)
		bareCreates, bareEdits = append(bareCreates, created), append(bareEdits, edited...)
		s.startOperator()
	}
	// An edit takes twice as long if the API server collects garbage meanwhile, so a median would be one case or the other.
	hold(t, "200 x 10, created", sum(creates)/sum(bareCreates), "%.1f s against %.1f s; %.1f s of the operator's CPU a round", creates, bareCreates, cpu.Seconds()/rounds)
	hold(t, "200 x 10, one edit", sum(edits)/sum(bareEdits), "%.2f s against %.2f s", edits, bareEdits)
	hold(t, "writes a replica and change", writes/float64(rounds*(fleetWarmUp+fleetPolicies+fleetEdits)*s.clusters), "%.0f writes", writes)
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func fleetScale(t *testing.T) {
	const bytes = 20_000
	small := simulate(t, 200)
	base := small.createAtRest("large", fleetPolicies, bytes)
	small.operator.Stop(time.Second)
	small.hub.Stop()

	s := simulate(t, 1000)
	holdPeak := s.watchMemory()
	holdGrowth(t, "1,000 x 10 of 20 KB, time", s.createAtRest("large", fleetPolicies, bytes), base)
	s.settle()

	// Every cluster reports a violation of one policy, at length.
	before, began := served(t, s.hub)["fleetpolicies/status"], time.Now()
	inParallel(t, 16, s.clusters, func(ctx context.Context, _, i int) error {
		replica := &v1beta1.ReplicatedPolicy{}
		if err := s.hub.Client.Get(ctx, client.ObjectKey{Namespace: clusterNamespace(i), Name: "default.large0"}, replica); err != nil {
			return err
		}
		replica.Status.ObservedGeneration, replica.Status.Revision = replica.Generation, replica.Spec.Revision
		replica.Status.Verdict, replica.Status.Message = v1beta1.VerdictNonCompliant, strings.Repeat("x", 1024)
		replica.Status.Evidence = []v1beta1.Evidence{{
			Sequence: 1, Time: metav1.NowMicro(), Type: v1beta1.EvidenceViolated, Rule: "settings", Change: strings.Repeat("x", 512),
		}}
		return s.hub.Client.Status().Update(ctx, replica)
	})
	policy := benchPolicy("large0", "one", 0)
	testkit.On(s.hub).Await(t, policy, func() error {
		if int(policy.Status.Clusters.NonCompliant) != s.clusters {
			return fmt.Errorf("the counts are %+v", policy.Status.Clusters)
		}
		return nil
	})
	seconds, writes := time.Since(began).Seconds(), served(t, s.hub)["fleetpolicies/status"]-before
	hold(t, "root status, writes", (writes-1)/seconds, "%.0f writes in %.1f s of 1,000 reports", writes, seconds)
	status, err := json.Marshal(policy.Status)
	testkit.Must(t, err)
	hold(t, "root status, size", float64(len(status))/1000, "1,000 violations")

	holdPeak("while it delivers")

	s.operator.Stop(time.Second)
	s.startOperator()
	holdPeak = s.watchMemory()
	s.settle()
	holdPeak("after a restart")
}

func fleetLargest(t *testing.T) {
	const policies, bytes = 2, 100
	var costs [2]cost
	for i, clusters := range []int{1000, 5000} {
		s := simulate(t, clusters)
		costs[i] = s.createAtRest("small", policies, bytes)
		s.operator.Stop(time.Second)
		s.hub.Stop()
	}
	holdGrowth(t, "5,000 x 2 small, time", costs[1], costs[0])
}

// watchMemory samples the operator's anonymous memory, of which the kernel keeps no high-water mark. The function that it
// returns stops that, and holds the peak to the budget.
func (s *simulated) watchMemory() (holdPeak func(when string)) {
	ctx, stop := context.WithCancel(s.t.Context())
	var sampler sync.WaitGroup
	var peak float64
	sampler.Go(func() {
		wait.UntilWithContext(ctx, func(context.Context) {
			_, anonymous := s.operator.memory(s.t)
			peak = max(peak, anonymous)
		}, 20*time.Millisecond)
	})
	return func(when string) {
		stop()
		sampler.Wait()
		_, anonymous := s.operator.memory(s.t)
		hold(s.t, "1,000 x 10 of 20 KB, memory", peak, "the peak %s; %.0f MB now", when, anonymous)
	}
}

func fleetAgent(t *testing.T) {
	// One API server is both hub and member.
	s := &simulated{t: t, hub: startCluster(t)}
	s.startOperator()
	c := testkit.On(s.hub)
	c.Create(t, object[v1beta1.MemberCluster](`{metadata: {name: self}, spec: {leaseSeconds: 2, tenants: [%s]}}`, tenant))
	c.Create(t, &corev1.ServiceAccount{ObjectMeta: testkit.Meta("default", "deployer")}, object[rbacv1.RoleBinding](
		`{metadata: {namespace: default, name: deployer}, roleRef: {kind: ClusterRole, name: cluster-admin}, subjects: [{kind: ServiceAccount, name: deployer}]}`))
	testkit.Must(t, join.Link{Hub: s.hub.Config, Member: s.hub.Config, Cluster: "self", Namespace: "agent"}.Join(t.Context(), join.Options{}))
	// The agent has another configuration for its hub, so this counts only the requests to its own cluster.
	config, requests := rest.CopyConfig(s.hub.Config), &countedRequests{}
	config.Wrap(requests.wrap)
	kit.Run(t, func(ctx context.Context) error {
		return app.Agent{Namespace: "agent", DriftInterval: 3 * time.Second}.Run(ctx, config)
	})
	policies := make([]converge.Object, 200)
	for i := range policies {
		policies[i] = benchPolicy("p"+strconv.Itoa(i), "strict", 1000)
		c.Create(t, policies[i])
	}
	c.Ready(t, policies...)
	s.settle()

	var repairs []float64
	for i := range 3 * fleetPolicies {
		settings := &corev1.ConfigMap{ObjectMeta: testkit.Meta("default", "p"+strconv.Itoa(i%fleetPolicies))}
		c.Edit(t, settings, func() { settings.Data["level"] = "lax" })
		began := time.Now()
		for poll := time.Tick(5 * time.Millisecond); settings.Data["level"] != "strict"; <-poll {
			c.Get(t, settings)
		}
		repairs = append(repairs, time.Since(began).Seconds())
	}
	hold(t, "drift repaired", slices.Max(repairs), "the slowest of %d; the median is %.3f s", len(repairs), median(repairs))

	s.settle()
	before, requested := served(t, s.hub), requests.Load()
	<-time.After(10 * time.Second)
	after, others := served(t, s.hub), 0.0
	for _, resource := range []string{"configmaps", "secrets", "replicatedpolicies", "replicatedpolicies/status", "fleetpolicies/status", "memberclusters/status", "events"} {
		others += after[resource] - before[resource]
	}
	hold(t, "idle agent, writes but its lease", others, "10 s, which is three drift intervals")
	hold(t, "idle agent, requests but its watches", float64(requests.Load()-requested), "%d policies", len(policies))
}

// countedRequests counts the requests that are no watches.
type countedRequests struct{ atomic.Int64 }

func (c *countedRequests) wrap(next http.RoundTripper) http.RoundTripper {
	return promhttp.RoundTripperFunc(func(request *http.Request) (*http.Response, error) {
		if request.URL.Query().Get("watch") != "true" {
			c.Add(1)
		}
		return next.RoundTrip(request)
	})
}
