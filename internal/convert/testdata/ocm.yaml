apiVersion: policy.open-cluster-management.io/v1
kind: Policy
metadata: {name: banner, namespace: platform}
spec:
  disabled: false
  policy-templates:
  - objectDefinition:
      apiVersion: policy.open-cluster-management.io/v1
      kind: ConfigurationPolicy
      metadata: {name: banner}
      spec:
        remediationAction: enforce
        severity: high
        pruneObjectBehavior: DeleteIfCreated
        namespaceSelector: {include: [default]}
        object-templates:
        - complianceType: musthave
          objectDefinition: {apiVersion: v1, kind: ConfigMap, metadata: {name: banner}, data: {text: 'Welcome to {{hub .ManagedClusterName hub}}'}}
        - complianceType: musthave
          objectDefinition: {apiVersion: v1, kind: Namespace, metadata: {name: banners}}
  - objectDefinition:
      apiVersion: policy.open-cluster-management.io/v1
      kind: ConfigurationPolicy
      metadata:
        name: alert-text
        annotations: {policy.open-cluster-management.io/disable-templates: "true"}
      spec:
        remediationAction: InformOnly
        object-templates:
        - complianceType: mustnothave
          objectDefinition: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default}, data: {text: '{{ $labels.pod }}'}}
---
apiVersion: policy.open-cluster-management.io/v1
kind: Policy
metadata: {name: steps, namespace: platform}
spec:
  remediationAction: inform
  dependencies: [{kind: Policy, name: banner, compliance: Compliant}]
  policy-templates:
  - objectDefinition: {kind: ConfigurationPolicy, metadata: {name: first}, spec: {object-templates-raw: "[]"}}
  - objectDefinition: {kind: ConfigurationPolicy, metadata: {name: second}, spec: {object-templates-raw: "[]"}}
    extraDependencies: [{kind: ConfigurationPolicy, name: first, compliance: Compliant}]
---
apiVersion: policy.open-cluster-management.io/v1beta1
kind: PolicySet
metadata: {name: basics, namespace: platform}
spec:
  policies: [banner, steps]
  exclusions: [{policyName: banner, clusterNames: [member-2], reason: kiosk}]
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: {name: wide, namespace: platform}
spec:
  tolerations: [{key: cluster.open-cluster-management.io/unreachable}]
  predicates:
  - requiredClusterSelector: {labelSelector: {matchLabels: {env: prod}}}
  - requiredClusterSelector: {labelSelector: {matchLabels: {env: stage}}}
---
apiVersion: policy.open-cluster-management.io/v1
kind: PlacementBinding
metadata: {name: basics, namespace: platform}
placementRef: {apiGroup: cluster.open-cluster-management.io, kind: Placement, name: wide}
subjects: [{apiGroup: policy.open-cluster-management.io, kind: PolicySet, name: basics}]
