{{- $name := include "schedlint.name" . }}
{{- if eq .Values.certificate.source "self" }}
# Empty, so that every render is the same. The server fills it in.
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "schedlint.secret" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "schedlint.labels" . | nindent 4 }}
type: Opaque
{{- else if eq .Values.certificate.source "cert-manager" }}
{{- if not .Values.certificate.issuerRef }}
# A lasting authority, so that renewing the certificate leaves the caBundle as it is.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $name }}-root
  namespace: {{ .Release.Namespace | quote }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $name }}-ca
  namespace: {{ .Release.Namespace | quote }}
spec:
  isCA: true
  commonName: {{ $name }}-ca
  duration: 87600h
  secretName: {{ $name }}-ca
  issuerRef: {kind: Issuer, name: {{ $name }}-root}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  ca:
    secretName: {{ $name }}-ca
---
{{- end }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  secretName: {{ include "schedlint.secret" . }}
  dnsNames: [{{ $name }}.{{ .Release.Namespace }}.svc]
  issuerRef:
    {{- .Values.certificate.issuerRef | default (dict "kind" "Issuer" "name" $name) | toYaml | nindent 4 }}
{{- end }}
