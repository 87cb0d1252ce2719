apiVersion: v1
kind: Service
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "schedlint.selector" . | nindent 4 }}
  ports:
    - name: https
      port: {{ .Values.port }}
      targetPort: https
    {{- with include "schedlint.metricsPort" . }}
    - name: metrics
      port: {{ . }}
      targetPort: metrics
    {{- end }}
