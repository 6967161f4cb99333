apiVersion: kuadrant.io/v1beta2
kind: AuthPolicy
metadata: {name: library, namespace: library, uid: "1", resourceVersion: "7"}
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: library, namespace: library}
  patterns:
    reading: [{selector: request.method, operator: eq, value: GET}]
  rules:
    authentication:
      cards:
        apiKey: {selector: {matchLabels: {card: library}}}
    authorization:
      only-reading:
        patternMatching: {patterns: [{patternRef: reading}]}
    response:
      success:
        dynamicMetadata:
          reader: {plain: {selector: auth.identity.metadata.name}}
status: {observedGeneration: 1}
---
apiVersion: authorino.kuadrant.io/v1beta3
kind: AuthConfig
metadata: {name: archive}
spec:
  hosts: [archive.test]
  metadata:
    loans: {http: {url: "https://loans.test/open"}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: unrelated}
