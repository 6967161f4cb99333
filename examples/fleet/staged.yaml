# Informs everywhere, enforces in production, and takes each change through a canary first.
apiVersion: v1
kind: ConfigMap
metadata: {name: levels, namespace: purser-system}
data: {prod: strict}
---
apiVersion: purser.dev/v1beta1
kind: FleetPolicy
metadata: {name: staged, namespace: purser-system}
spec:
  placement: {clusterSelector: {}}
  templates: true
  rules:
  - name: site
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: site, namespace: default}
      data:
        cluster: '{{hub .ManagedClusterName hub}}'
        level: '{{hub fromConfigMap "" "levels" (.ManagedClusterLabels.env | default "none") | default "lax" hub}}'
  rollout:
    waves:
    - {name: canary, clusterSelector: {matchLabels: {ring: canary}}}
    - {name: rest, maxConcurrent: 25%}
    soak: 5s
    progressDeadline: 5m
    onFailure: Rollback
---
apiVersion: purser.dev/v1beta1
kind: PolicyBinding
metadata: {name: enforce-prod, namespace: purser-system}
spec:
  policies: [staged]
  placement: {clusterSelector: {matchLabels: {env: prod}}}
  mode: Enforce
  restricted: true
