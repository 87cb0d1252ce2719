{{- if (.Values.networkPolicy).enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "schedlint.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    # No selector finds the API server on every cluster, so by default this is open to all.
    - ports:
        - {protocol: TCP, port: {{ .Values.port }}}
      {{- with .Values.networkPolicy.ingressFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    {{- if include "schedlint.metricsPort" . }}
    - ports:
        - {protocol: TCP, port: {{ include "schedlint.metricsPort" . }}}
      {{- with .Values.networkPolicy.metricsFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    {{- else if .Values.networkPolicy.metricsFrom }}
    {{- fail "networkPolicy.metricsFrom needs metrics.enabled" }}
    {{- end }}
{{- end }}
