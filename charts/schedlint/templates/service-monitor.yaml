{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "schedlint.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "schedlint.labels" . | nindent 4 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "schedlint.selector" . | nindent 6 }}
  endpoints:
    # The audit's `namespace` label is that of a workload.
    - honorLabels: true
      {{- if include "schedlint.metricsPort" . }}
      port: metrics
      {{- else }}
      port: https
      scheme: https
      # Verifying would take access to the Secret that holds the key.
      tlsConfig:
        insecureSkipVerify: true
      {{- end }}
{{- end }}
