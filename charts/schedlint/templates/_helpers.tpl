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

{{- /* `helm upgrade --reuse-values` from an older chart has no `audit`. */ -}}
{{- define "schedlint.auditSeconds" -}}
{{- dig "everySeconds" 300 (.Values.audit | default dict) | int -}}
{{- end -}}
