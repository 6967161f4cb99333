package auth_test

import (
	"fmt"
	"net/http/httptest"
	"net/http/httputil"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/app"
	"github.com/purser-dev/purser/internal/auth/policy"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/dev/sandbox"
	"github.com/purser-dev/purser/internal/dev/testkit"
)

func available(object converge.Object) string {
	condition := meta.FindStatusCondition(object.CommonStatus().Conditions, v1beta1.ConditionAvailable)
	return fmt.Sprint(condition.Status, " ", condition.Reason)
}

func accepted(policy *v1beta1.AuthPolicy) (lines []string) {
	for _, ancestor := range policy.Status.Ancestors {
		lines = append(lines, fmt.Sprint(ancestor.AncestorRef.Name, " ", meta.FindStatusCondition(ancestor.Conditions, "Accepted").Reason))
	}
	return lines
}

// These share one operator and run side by side, since a passing state is reported only once it has lasted. Each route must
// keep to its story's host, or purser check may take it for another story's.
func TestReasons(t *testing.T) {
	startAuthz(t)
	kit.Operator(t, operator)
	for name, story := range map[string]func(shop){
		"the target comes and goes": targetComesAndGoes, "a broken policy": brokenPolicy, "an overridden policy": overriddenPolicy,
		"an unhooked Gateway": unhookedGateway, "a Gateway out of reach": gatewayOutOfReach,
		"routes without a safe request":  routesWithoutASafeRequest,
		"a rule that passes the hook by": ruleWithoutTheHook,
		"a TCP listener":                 tcpListener, "a route on a ListenerSet": routeOnAListenerSet,
		"a limited route": limitedRoute, "shadow policies": shadowPolicies,
		"issued keys": issuedKeys, "keys that must be left alone": keysThatMustBeLeftAlone,
		"a missing Secret": missingSecret, "two claims on a host": twoClaimsOnAHost, "a host after a restore": hostAfterARestore,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			story(newShop(t))
		})
	}
}

func targetComesAndGoes(s shop) {
	policy := s.policy("app", "HTTPRoute/app/rule-2", needsKey)
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonTargetNotFound), "does not exist")
	route := s.route("app", "main", "{}", "{path: {value: /admin}}")
	kit.Ready(s, policy)
	testkit.Equal(s, "the statuses once Ready", []int{200, 401, 200}, []int{s.status("/"), s.status("/admin"), s.status("/admin", ada)})
	testkit.Equal(s, "the message", "HTTPRoute is protected", converge.ReadyCondition(policy).Message)
	testkit.Equal(s, "Available and the ancestors", []string{"True HTTPRouteProtected", "main Accepted"},
		append([]string{available(policy)}, accepted(policy)...))

	kit.Edit(s, route, func() { route.Spec.Rules = route.Spec.Rules[:1] })
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonTargetNotFound), `no rule "rule-2"`)
	testkit.Equal(s, "the ancestors", []string{"main TargetNotFound"}, accepted(policy))
	s.becomes(503, "/")
}

func brokenPolicy(s shop) {
	s.route("app", "main", "{}")
	policy := s.policy("app", "HTTPRoute/app", broken)
	contains(s.T, kit.Stalled(s, policy, v1beta1.ReasonReconciliationError),
		"spec.rules.authorization.bad.patternMatching.patterns[0].predicate")
	testkit.Equal(s, "Available and the ancestors", []string{"False ReconciliationError", "main Invalid"},
		append([]string{available(policy)}, accepted(policy)...))
	s.becomes(503, "/")
}

func overriddenPolicy(s shop) {
	s.route("app", "main", "{}")
	loser, winner := s.policy("loser", "HTTPRoute/app/rule-1", needsKey), s.policy("winner", "HTTPRoute/app", "overrides: {"+needsKey+"}")
	contains(s.T, kit.NotReady(s, loser, v1beta1.ReasonOverridden), s.namespace+"/winner")
	kit.Delete(s, winner)
	kit.Ready(s, loser)
}

func unhookedGateway(s shop) {
	route := s.route("app", "unhooked", "{}")
	policy := s.policy("app", "HTTPRoute/app", needsKey)
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonGatewayNotHooked), "purser hook gateway/unhooked")
	kit.Edit(s, route, func() { route.Spec.ParentRefs[0].Name = "main" })
	kit.Ready(s, policy)
}

// ruleWithoutTheHook has a gateway that asks Purser about one of a route's two rules.
func ruleWithoutTheHook(s shop) {
	gateway := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", backendPort.Address()
		if r.In.URL.Path != "/admin" {
			r.Out.URL.Host, r.Out.URL.Path = authzPort.Address(), "/ext-authz/gateway:"+s.namespace+":own"+r.In.URL.Path
		}
	}})
	s.Cleanup(gateway.Close)
	kit.Annotate(s, unprobedGateway(s), v1beta1.AnnotationProbe, gateway.URL)
	createForTest(s.T, decode[gatewayv1.HTTPRoute](`{metadata: {name: app, namespace: %s},
		spec: {parentRefs: [{name: own}], hostnames: [%s],
		rules: [{name: shop}, {name: admin, matches: [{path: {value: /admin}}]}]}}`, s.namespace, s.host()))
	policy := s.policy("app", "HTTPRoute/app", needsKey)
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonGatewayNotHooked), "rule admin")
	kit.Edit(s, policy, func() { policy.Spec.TargetRef.SectionName = "shop" })
	kit.Ready(s, policy)
}

func gatewayOutOfReach(s shop) {
	gateway := decode[gatewayv1.Gateway](
		`{metadata: {name: own, namespace: %s}, spec: {gatewayClassName: other, listeners: [{name: web, port: 80, protocol: HTTP}]}}`,
		s.namespace)
	createForTest(s.T, gateway)
	createForTest(s.T, decode[gatewayv1.HTTPRoute](`{metadata: {name: app, namespace: %s},
		spec: {parentRefs: [{name: own}], hostnames: [%s]}}`, s.namespace, s.host()))
	policy := s.policy("app", "Gateway/own/web", needsKey)
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonGatewayUnverified), "has no address")

	// Traefik does ask Purser about this host, but under the scope of its own Gateway.
	s.route("decoy", "main", "{}")
	kit.Annotate(s, gateway, v1beta1.AnnotationProbe, traefik.Main.Address())
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonGatewayNotHooked), "under a scope")

	// Here a Service offers the listener's port 80 under the number that Traefik has.
	service := decode[corev1.Service](`{metadata: {name: own, namespace: %s},
		spec: {type: LoadBalancer, ports: [{port: %d, targetPort: 80}]}}`, s.namespace, traefik.Main)
	createForTest(s.T, service)
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{Hostname: "localhost"}}
	testkit.Must(s, kit.Client.Status().Update(s.Context(), service))
	kit.Annotate(s, gateway, v1beta1.AnnotationProbe, "localhost:1/path")
	kit.NotReady(s, policy, v1beta1.ReasonGatewayUnverified)
	kit.Annotate(s, gateway, v1beta1.AnnotationProbe, "localhost")
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonGatewayNotHooked), "under a scope")

	kit.Annotate(s, gateway, v1beta1.AnnotationProbe, "off")
	kit.Ready(s, policy)
	contains(s.T, converge.ReadyCondition(policy).Message, "Gateway is protected", "is not probed")
}

func unprobedGateway(s shop) *gatewayv1.Gateway {
	gateway := decode[gatewayv1.Gateway](`{metadata: {name: own, namespace: %s, annotations: {purser.dev/probe: "off"}},
		spec: {gatewayClassName: other, allowedListeners: {namespaces: {from: Same}},
		listeners: [{name: web, port: 80, protocol: HTTP}, {name: db, port: 5432, protocol: TCP}]}}`, s.namespace)
	createForTest(s.T, gateway)
	return gateway
}

func tcpListener(s shop) {
	unprobedGateway(s)
	contains(s.T, kit.NotReady(s, s.policy("db", "Gateway/own/db", needsKey), v1beta1.ReasonTargetNotFound), "db (TCP)")
	whole := s.policy("whole", "Gateway/own", needsKey)
	kit.Ready(s, whole)
	contains(s.T, converge.ReadyCondition(whole).Message, "db (TCP) stays open")
}

func routeOnAListenerSet(s shop) {
	gateway := unprobedGateway(s)
	createForTest(s.T, decode[gatewayv1.ListenerSet](`{metadata: {name: extra, namespace: %s},
		spec: {parentRef: {name: own}, listeners: [{name: app, port: 80, protocol: HTTP, hostname: %s}]}}`, s.namespace, s.host()))
	createForTest(s.T, decode[gatewayv1.HTTPRoute](`{metadata: {name: app, namespace: %s},
		spec: {parentRefs: [{kind: ListenerSet, name: extra}], rules: [{backendRefs: [{name: app, port: 80}]}]}}`, s.namespace))
	policy := s.policy("app", "HTTPRoute/app", needsKey)
	kit.Ready(s, policy)
	path := "/ext-authz/gateway:" + s.namespace + ":own/"
	testkit.Equal(s, "the statuses", []int{401, 200}, []int{
		send(s.T, authzPort, s.host(), path).status, send(s.T, authzPort, s.host(), path, ada).status,
	})
	contains(s.T, purser(s.T, 0, "routes", "-n", s.namespace), "protected", s.namespace+"/extra/app")

	kit.Edit(s, gateway, func() { gateway.Spec.AllowedListeners = nil })
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonTargetNotFound), "allowedListeners")

	kit.Delete(s, gateway)
	why := purser(s.T, 1, "why", "authpolicy/app", "-n", s.namespace)
	contains(s.T, why, "ListenerSet "+s.namespace+"/extra", "Gateway "+s.namespace+"/own", "it does not exist")
}

func routesWithoutASafeRequest(s shop) {
	s.route("witness", "main", "{path: {value: /witness}}")
	s.route("posts", "main", "{method: POST}")
	s.route("picky", "main",
		`{method: GET, path: {type: RegularExpression, value: "/v[0-9]+/items"}, headers: [{name: X-V, value: a}],
			queryParams: [{name: q, value: b}]}`)
	createForTest(s.T, decode[gatewayv1.GRPCRoute](`{metadata: {name: rpc, namespace: %s},
		spec: {parentRefs: [{name: main, namespace: gateway}], hostnames: [rpc.%s],
		rules: [{matches: [{method: {service: shop.Orders}}], backendRefs: [{name: app, port: 80}]}]}}`, s.namespace, s.host()))
	rpc := s.policy("rpc", "GRPCRoute/rpc", needsKey)
	kit.Ready(s, s.policy("posts", "HTTPRoute/posts", needsKey), s.policy("picky", "HTTPRoute/picky", needsKey), rpc)
	testkit.Equal(s, "Available", "True GRPCRouteProtected", available(rpc))
	testkit.Equal(s, "a call without a key", 401, send(s.T, traefik.Main, "rpc."+s.host(), "POST /shop.Orders/List").status)
	s.becomes(401, "POST /")
}

func missingSecret(s shop) {
	s.route("app", "main", "{}")
	policy := s.policy("app", "HTTPRoute/app", fmt.Sprintf(
		`rules: {metadata: {a: {http: {url: %q, sharedSecretRef: {name: token, key: value}}}}}`, backendPort.URL()))
	contains(s.T, kit.NotReady(s, policy, v1beta1.ReasonAuthSchemeNotReady), s.namespace+"/token")
	s.becomes(503, "/")
	kit.Create(s, testkit.Secret(s.namespace, "token", map[string]string{"value": "x"}))
	kit.Ready(s, policy)
	testkit.Equal(s, "the status once Ready", 200, s.status("/"))
}

func twoClaimsOnAHost(s shop) {
	config := func(name, host string) *v1beta1.AuthConfig {
		config := decode[v1beta1.AuthConfig](`{metadata: {name: %s, namespace: %s}, spec: {hosts: [%s]}}`, name, s.namespace, host)
		kit.Create(s, config)
		kit.Ready(s, config)
		return config
	}
	older, holder := config("a", "other."+s.host()), config("b", s.host())
	kit.Edit(s, older, func() { older.Spec.Hosts = holder.Spec.Hosts })
	contains(s.T, kit.Stalled(s, older, v1beta1.ReasonConflict), s.namespace+"/b")
	kit.Delete(s, holder)
	kit.Ready(s, older)
	testkit.Equal(s, "Available", "True HostsProtected", available(older))
}

func hostAfterARestore(s shop) {
	const manifest = `{metadata: {name: %s, namespace: %s}, spec: {hosts: [%s]}}`
	holder := decode[v1beta1.AuthConfig](manifest, "b", s.namespace, s.host())
	kit.Create(s, holder)
	kit.Ready(s, holder)
	rival := decode[v1beta1.AuthConfig](manifest, "a", s.namespace, s.host())
	kit.Create(s, rival)
	kit.Stalled(s, rival, v1beta1.ReasonConflict)
	kit.Delete(s, rival)
	kit.Delete(s, holder)

	restore := func(saved *v1beta1.AuthConfig) *v1beta1.AuthConfig {
		restored := &v1beta1.AuthConfig{ObjectMeta: testkit.Meta(s.namespace, saved.Name), Spec: saved.Spec}
		restored.Annotations = saved.Annotations
		kit.Create(s, restored)
		kit.Ready(s, restored)
		return restored
	}
	rival = restore(rival)
	restore(holder)
	contains(s.T, kit.Stalled(s, rival, v1beta1.ReasonConflict), s.namespace+"/b")
}

func TestAGatewaysPolicyCoversRoutesThatComeLater(t *testing.T) {
	startAuthz(t)
	kit.Operator(t, operator)
	s := newShop(t)
	policy := shop{t, sandbox.GatewayNamespace}.policy(s.namespace, "Gateway/main", needsKey)
	contains(t, kit.NotReady(t, policy, v1beta1.ReasonGatewayUnverified), "serves no route")
	s.route("app", "main", "{}")
	kit.Ready(t, policy)
	testkit.Equal(t, "the key of another namespace", 401, s.status("/", ada))
}

func TestReadyWaitsForEveryReplica(t *testing.T) {
	s, networked := newShop(t), operator
	networked.Auth.RegoNetwork = true
	kit.Operator(t, networked)
	s.route("app", "main", "{}")
	policy := s.policy("app", "HTTPRoute/app",
		`rules: {authorization: {a: {opa: {rego: 'allow { false; net.lookup_ip_addr("localhost") }'}}}}`)
	contains(t, kit.NotReady(t, policy, v1beta1.ReasonAuthSchemeNotReady), "No replica")
	startAuthz(t, func(a *app.Authz, _ *rest.Config) { a.Compile.RegoNetwork = true })
	kit.Ready(t, policy)

	// Without the flag, this one cannot load the policy.
	second := startAuthz(t, func(a *app.Authz, _ *rest.Config) { a.HTTPAddress = "127.0.0.1:0" })
	contains(t, kit.NotReady(t, policy, v1beta1.ReasonAuthSchemeNotReady), "cannot compile it")
	second.Stop()
	kit.Ready(t, policy)
}

func TestTheLastValidGenerationOutlivesRestarts(t *testing.T) {
	s, authz, controller := newShop(t), startAuthz(t), kit.Operator(t, operator)
	s.route("app", "main", "{}")
	policy := s.policy("app", "HTTPRoute/app", needsKey)
	kit.Ready(t, policy)
	kit.Edit(t, policy, func() { policy.Spec = policySpec("HTTPRoute/app", broken) })
	contains(t, kit.Stalled(t, policy, v1beta1.ReasonReconciliationError), "Generation 1 stays in force")

	controller.Stop()
	authz.Stop()
	startAuthz(t)
	testkit.Equal(t, "the statuses", []int{401, 200}, []int{s.status("/"), s.status("/", ada)})
	controller.Start()
	kit.Reconcile(t, policy)
	testkit.Becomes(t, "Available", "True HTTPRouteProtected", func() string {
		kit.Get(t, policy)
		return available(policy)
	})
	testkit.Equal(t, "the last valid generation", 1, policy.Status.LastValid.Generation)
}

func TestTheLastValidSpecOutlivesARestore(t *testing.T) {
	s := newShop(t)
	startAuthz(t)
	kit.Operator(t, operator)
	s.route("app", "main", "{}")
	original := s.policy("app", "HTTPRoute/app", needsKey)
	kit.Ready(t, original)
	kit.Edit(t, original, func() { original.Spec = policySpec("HTTPRoute/app", broken) })
	kit.Stalled(t, original, v1beta1.ReasonReconciliationError)

	restored := &v1beta1.AuthPolicy{ObjectMeta: testkit.Meta(s.namespace, "app"), Spec: original.Spec}
	restored.Annotations = original.Annotations
	kit.Delete(t, original)
	s.becomes(200, "/")
	kit.Create(t, restored)
	contains(t, kit.Stalled(t, restored, v1beta1.ReasonReconciliationError), "from before the restore stays in force")
	s.becomes(401, "/")
	s.becomes(200, "/", ada)

	kit.Edit(t, restored, func() { restored.Spec = policySpec("HTTPRoute/app", needsKey) })
	kit.Ready(t, restored)
	record, err := converge.LoadRecord[policy.Record](restored)
	testkit.Must(t, err)
	testkit.Equal(t, "the record of a policy that compiles", policy.Record{}, record)
}
