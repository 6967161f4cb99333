# A shop with a public catalogue, an API for partners and an admin area. It needs no cluster:
#
#   purser routes -f examples/auth/shop.yaml
#   purser check -f examples/auth/shop.yaml GET http://shop.example.com/api/orders -H 'Authorization: APIKEY example-key'
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  gatewayClassName: traefik
  listeners: [{name: web, port: 80, protocol: HTTP}]
---
# Closes every route that has no policy of its own, including one that arrives before its policy.
apiVersion: purser.dev/v1beta1
kind: AuthPolicy
metadata: {name: deny-all, namespace: shop}
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge}
  defaults:
    rules:
      authorization:
        deny-all:
          patternMatching: {patterns: [{predicate: "false"}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop, namespace: shop}
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
  - name: catalogue
    matches: [{path: {value: /catalogue}}]
    backendRefs: [{name: shop, port: 80}]
  - name: api
    matches: [{path: {value: /api}}]
    backendRefs: [{name: shop, port: 80}]
  - name: admin
    matches: [{path: {value: /admin}}]
    backendRefs: [{name: shop, port: 80}]
---
apiVersion: purser.dev/v1beta1
kind: AuthPolicy
metadata: {name: catalogue, namespace: shop}
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: shop, sectionName: catalogue}
  rules:
    authentication:
      everyone: {anonymous: {}}
---
apiVersion: purser.dev/v1beta1
kind: AuthPolicy
metadata: {name: api, namespace: shop}
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: shop, sectionName: api}
  rules:
    authentication:
      partners:
        apiKey: {selector: {matchLabels: {app: shop}}}
        credentials: {authorizationHeader: {prefix: APIKEY}}
    authorization:
      writers:
        when: [{predicate: "request.method != 'GET'"}]
        patternMatching:
          patterns: [{selector: auth.identity.metadata.labels.access, operator: eq, value: write}]
    response:
      success:
        headers:
          x-partner: {plain: {expression: auth.identity.metadata.name}}
---
apiVersion: v1
kind: Secret
metadata: {name: acme, namespace: shop, labels: {app: shop, access: read}}
stringData: {api_key: example-key}
