package server_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestNoSpellingOfAPathGetsRoundItsRule(t *testing.T) {
	w := newWorld(t)
	w.apply(httpRoute("app", "app.test", `{name: admin, matches: [{path: {value: /admin}}]}, {matches: [{path: {value: /public}}]}, {}`),
		policy("admin", "HTTPRoute/app/admin", needsKey))
	for _, path := range []string{
		"//admin", "/./admin", "/public/../admin", "/public/%2e%2e/admin", "/public/.%2E/admin", "/%61dmin", "/admin%2Fx", "/admin%2fx", "/admin;x=1",
		"/public/..;/admin", "/public/..%2Fadmin", `/public/..\admin`, "/public/..%5Cadmin", "/public/%252e%252e/admin", "/public//../admin", "/admin%00", "/admin/../public",
	} {
		w.expect(400, get(path, ada))
	}
	for _, path := range []string{"/admin", "/admin/", "/admin?x=/../public", "/admin//x", "/admin/a/../b", "/admin/a%2Fb"} {
		w.expect(401, get(path))
		w.expect(200, get(path, ada))
	}
	for _, path := range []string{"/adminx", "/public/a%2Fb", "/public//a", "/public/../other", "/public/caf%C3%A9", "/.well-known/a", "/public?next=/../admin"} {
		w.expect(200, get(path))
	}
}

func TestAPathCannotLeaveAnOpenRuleForWhatAnAuthConfigCovers(t *testing.T) {
	w := newWorld(t)
	w.apply(httpRoute("app", "app.test", `{matches: [{path: {value: /public}}]}`))
	w.expect(200, get("/public/../admin"))
	w.apply(config("rest", `hosts: [app.test], authentication: {`+keys+`}`))
	w.expect(200, get("/public/a"))
	w.expect(401, get("/admin"))
	w.expect(400, get("/public/../admin"))
}

func TestTheLongestOfManyPrefixesWins(t *testing.T) {
	w, path := newWorld(t), ""
	for i := range 20 {
		path += "/a"
		name := fmt.Sprint("r", i)
		w.apply(httpRoute(name, "app.test", "{matches: [{path: {value: "+path+"}}]}"), policy(name, "HTTPRoute/"+name, "rules: {"+setsUser("'"+name+"'")+"}"))
	}
	for i := range 20 {
		for _, rest := range []string{"", "/", "/ab"} {
			w.expect(200, get(path[:2*i+2]+rest), fmt.Sprint("X-Auth-User: r", i))
		}
	}
}

func TestAPublicPrefixUnderAProtectedRootStaysPublic(t *testing.T) {
	w := newWorld(t)
	w.apply(httpRoute("app", "app.test", `{}, {matches: [{path: {value: /public}}]}`), policy("public", "HTTPRoute/app/rule-2", anonymous))
	w.protect(needsKey)
	w.expect(200, get("/public/a%20b"))
	w.expect(401, get("/publicx"))
	w.expect(400, get("/public/../a"))
}

// In each case the specification picks the open rule, and the gateway may pick the guarded one, or the reverse.
func TestWhereAGatewayDepartsBothPoliciesMustPass(t *testing.T) {
	const traefik, envoy, unknown = "traefik.io/gateway-controller", "gateway.envoyproxy.io/gatewayclass-controller", "example.com/other"
	const regex, header, query = `{matches: [{path: {type: RegularExpression, value: "/re/[0-9]+"}}]}`,
		`{matches: [{headers: [{name: X-V, value: "1"}]}]}`, `{matches: [{queryParams: [{name: v, value: "1"}]}]}`
	for name, c := range map[string]struct {
		controller, host, rule string
		request                request
		guarded                bool
	}{
		"Traefik lets a wildcard with a longer path win": {traefik, "*.test", `{matches: [{path: {value: /a}}]}`, get("/a"), true},
		"Envoy does not":                      {envoy, "*.test", `{matches: [{path: {value: /a}}]}`, get("/a"), false},
		"Traefik does not anchor":             {traefik, "app.test", regex, get("/x/re/12/y"), true},
		"Envoy anchors":                       {envoy, "app.test", regex, get("/x/re/12/y"), false},
		"an unknown gateway may do either":    {unknown, "app.test", regex, get("/x/re/12/y"), true},
		"no reading matches":                  {traefik, "app.test", regex, get("/re/x"), false},
		"Traefik takes any header line":       {traefik, "app.test", header, get("/", "X-V: 2", "X-V: 1"), true},
		"Traefik does not split a line":       {traefik, "app.test", header, get("/", "X-V: 2, 1"), false},
		"Traefik takes any value in a query":  {traefik, "app.test", query, get("/?v=2&v=1"), true},
		"another value matches in no gateway": {unknown, "app.test", query, get("/?v=2"), false},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.apply(class(c.controller), httpRoute("guarded", c.host, c.rule), policy("guarded", "HTTPRoute/guarded", needsKey))
			w.protect(`rules: {%s}`, allowIf("own", "!('x-unwelcome' in request.headers)"))
			with := func(headers ...string) request {
				r := c.request
				r.headers = append(headers, r.headers...)
				return r
			}
			w.expect(map[bool]int{true: 401, false: 200}[c.guarded], c.request)
			w.expect(200, with(ada))
			w.expect(403, with(ada, "X-Unwelcome: yes"))
		})
	}
}

func TestOnlyRoutesThatTheListenerAdmitsCount(t *testing.T) {
	w := newWorld(t)
	w.protect(needsKey)
	w.apply(strings.NewReplacer("{name: intruder}", "{name: intruder, namespace: other}", "{name: main}", "{name: main, namespace: shop}").
		Replace(httpRoute("intruder", "app.test", `{matches: [{path: {value: /a}}]}`)))
	for allowed, status := range map[string]int{
		`{}`:                        401,
		`{namespaces: {from: All}}`: 200,
		`{namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: shop}}}}`: 401,
		`{namespaces: {from: All}, kinds: [{kind: GRPCRoute}]}`:                                        404,
	} {
		w.apply(gateway("main", "", `{name: web, port: 80, protocol: HTTP, allowedRoutes: `+allowed+`}`))
		w.expect(status, get("/a"))
	}
	w.apply(gateway("main", "", `{name: web, port: 80, protocol: HTTP, hostname: "*.example"}`))
	w.expect(404, get("/"))
	w.contains("what is missing", w.outcome("app").Missing, "attached to no Gateway")
}

func TestScopesTellListenersApart(t *testing.T) {
	w := newWorld(t)
	w.apply(gateway("main", "", `{name: web, port: 80, protocol: HTTP}, {name: inner, port: 81, protocol: HTTP}`), policy("web", "Gateway/main/web", needsKey),
		gateway("second", "", `{name: web, port: 81, protocol: HTTP}`), policy("second", "Gateway/second", needsKey),
		strings.Replace(httpRoute("b", "b.test", "{}"), "name: main", "name: second", 1))
	for scope, statuses := range map[string][2]int{
		"gateway:shop:main:web": {401, 404}, "gateway:shop:main:inner": {200, 404}, "gateway:shop:main": {401, 404}, "class:edge:81": {200, 401}, "hosts": {404, 404},
	} {
		w.scope = scope
		w.expect(statuses[0], get("/"))
		w.expect(statuses[1], get("b.test/"))
	}
}

func TestGRPCRoutesAreProtectedByMethod(t *testing.T) {
	w := newWorld(t)
	w.apply(strings.Replace(httpRoute("rpc", "rpc.test", `{matches: [{method: {service: shop.Orders}}]},
		{name: refund, matches: [{method: {service: shop.Orders, method: Refund}}]}`), "HTTPRoute", "GRPCRoute", 1),
		policy("refund", "GRPCRoute/rpc/refund", `rules: {authentication: {`+keys+`}, `+setsUser("request.grpc.service + ' ' + request.grpc.method")+`}`))
	const grpc = "Content-Type: application/grpc"
	w.expect(200, get("POST rpc.test/shop.Orders/List", grpc))
	w.expect(401, get("POST rpc.test/shop.Orders/Refund", grpc))
	w.expect(200, get("POST rpc.test/shop.Orders/Refund", grpc, ada), "X-Auth-User: shop.Orders Refund")
	w.expect(404, get("POST rpc.test/shop.Users/List", grpc))
}
