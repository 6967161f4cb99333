{{- $generated := list }}
{{- range .Files.Get "files/rbac.yaml" | splitList "---\n" | rest }}{{ $generated = append $generated (fromYaml .) }}{{ end }}

{{- range $role, $rights := include "purser.roles" . | fromYaml }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: purser-{{ $role }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "purser.labels" $ | nindent 4 }}
{{- range $generated }}{{ if has .metadata.name $rights }}
{{- $metadata := dict "name" .metadata.name "labels" (include "purser.labels" $ | fromYaml) }}
{{- if eq .kind "Role" }}{{ $_ := set $metadata "namespace" $.Release.Namespace }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- toYaml .rules | nindent 0 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ .kind }}, name: {{ .metadata.name }}}
subjects:
- {kind: ServiceAccount, name: purser-{{ $role }}, namespace: {{ quote $.Release.Namespace }}}
{{- end }}{{ end }}
{{- end }}

{{- if and .Values.operator.enabled .Values.domains.vault }}
---
# The operator logs in to Vault as this account, which has no rights in the cluster.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: purser-vault
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "purser.labels" . | nindent 4 }}
automountServiceAccountToken: false
{{- end }}
