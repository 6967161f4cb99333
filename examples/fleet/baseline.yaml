# Keeps one ConfigMap on every production cluster, and forbids another outside the system namespaces.
apiVersion: purser.dev/v1beta1
kind: FleetPolicy
metadata: {name: baseline, namespace: purser-system}
spec:
  placement:
    clusterSelector:
      matchLabels: {env: prod}
  mode: Enforce
  prune: Created
  rules:
  - name: settings
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: default}
      data: {level: strict}
  - name: no-debug
    require: Absent
    namespaceSelector: {include: ["*"], exclude: ["kube-*"]}
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: debug}
