{{- define "schedlint.name" -}}
{{- ternary .Release.Name (printf "%s-schedlint" .Release.Name) (contains "schedlint" .Release.Name) | trunc 55 | trimSuffix "-" -}}
{{- end -}}

{{- define "schedlint.selector" -}}
app.kubernetes.io/name: schedlint
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "schedlint.labels" -}}
{{ include "schedlint.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{- define "schedlint.clusterMetadata" -}}
name: {{ include "schedlint.name" . }}
labels:
  {{- include "schedlint.labels" . | nindent 2 }}
{{- end -}}

{{- define "schedlint.metadata" -}}
{{ include "schedlint.clusterMetadata" . }}
namespace: {{ .Release.Namespace | quote }}
{{- end -}}

{{- define "schedlint.secret" -}}
{{- if eq .Values.certificate.source "existing" -}}
{{- required "certificate.secretName is required with an existing certificate" .Values.certificate.secretName -}}
{{- else -}}
{{- include "schedlint.name" . }}-{{ ternary "tls" "issued" (eq .Values.certificate.source "self") -}}
{{- end -}}
{{- end -}}

{{- /* `helm upgrade --reuse-values` from an older chart lacks the newer values, so their defaults are repeated here. */ -}}
{{- define "schedlint.auditSeconds" -}}
{{- dig "everySeconds" 300 (.Values.audit | default dict) | int -}}
{{- end -}}

{{- define "schedlint.lostNodeSeconds" -}}
{{- ternary 30 .Values.lostNodeTolerationSeconds (kindIs "invalid" .Values.lostNodeTolerationSeconds) | int -}}
{{- end -}}

{{- define "schedlint.hasTest" -}}
{{- if dig "enabled" true (.Values.test | default dict) }}true{{ end -}}
{{- end -}}

{{- define "schedlint.createsServiceAccounts" -}}
{{- if dig "create" true (.Values.serviceAccount | default dict) }}true{{ end -}}
{{- end -}}

{{- define "schedlint.serviceAccount" -}}
{{- if include "schedlint.createsServiceAccounts" . -}}
{{- (.Values.serviceAccount).name | default (include "schedlint.name" .) -}}
{{- else -}}
{{- /* Falling back on `default` would let every pod of the namespace read the cluster. */ -}}
{{- required "serviceAccount.name is required if serviceAccount.create is false" .Values.serviceAccount.name -}}
{{- end -}}
{{- end -}}

{{- /* Empty unless the metrics have a port of their own. */ -}}
{{- define "schedlint.metricsPort" -}}
{{- if (.Values.metrics).enabled -}}
{{- $port := .Values.metrics.port | default 8080 | int -}}
{{- if eq $port (int .Values.port) -}}
{{- fail "metrics.port must differ from port" -}}
{{- else if and .Values.hostNetwork (eq $port 10250) -}}
{{- fail "with hostNetwork, choose another metrics.port than the kubelet's 10250" -}}
{{- end -}}
{{- $port -}}
{{- end -}}
{{- end -}}
