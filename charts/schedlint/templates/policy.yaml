apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
data:
  schedlint.yaml: {{ toYaml .Values.policy | quote }}
