{{- if include "schedlint.hasTest" . }}
{{- $service := include "schedlint.name" . }}
{{- $name := printf "%s-test" $service }}
{{- $creates := include "schedlint.createsServiceAccounts" . }}
{{- $account := ternary (include "schedlint.serviceAccount" .) $name (empty $creates) }}
{{- /* Another name, so that nothing takes the pod for a replica. */}}
{{- $labels := set (include "schedlint.labels" . | fromYaml) "app.kubernetes.io/name" "schedlint-test" }}
{{- $metadata := dict "name" $name "namespace" .Release.Namespace "labels" $labels }}
{{- /* Only the pod is a hook, so `helm uninstall` takes the rights away. */}}
{{- if $creates }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- toYaml $metadata | nindent 2 }}
---
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  - apiGroups: [""]
    resources: [services/proxy]
    resourceNames: ["https:{{ $service }}:{{ .Values.port }}"]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - kind: ServiceAccount
    name: {{ $account | quote }}
    namespace: {{ .Release.Namespace | quote }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (deepCopy $labels) (.Values.podLabels | default dict) | toYaml | nindent 4 }}
  annotations:
    {{- /* The pod stays until the next test, since `helm test --logs` reads it after it ends. */}}
    {{- $hook := dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation" }}
    {{- merge $hook (.Values.podAnnotations | default dict) | toYaml | nindent 4 }}
spec:
  restartPolicy: Never
  serviceAccountName: {{ $account | quote }}
  {{- include "schedlint.podSettings" . | nindent 2 }}
  {{- with .Values.tolerations }}
  tolerations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  affinity:
    nodeAffinity:
      {{- include "schedlint.nodeAffinity" . | nindent 6 }}
  containers:
    - name: probe
      {{- include "schedlint.containerSettings" . | nindent 6 }}
      args: [probe, "{{ .Release.Namespace }}/{{ $service }}:{{ .Values.port }}"]
{{- end }}
