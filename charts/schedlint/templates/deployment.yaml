{{- $name := include "schedlint.name" . }}
{{- $self := eq .Values.certificate.source "self" }}
{{- $metricsPort := include "schedlint.metricsPort" . }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  {{- if .Values.updateStrategy }}
  strategy:
    {{- toYaml .Values.updateStrategy | nindent 4 }}
  {{- else if .Values.hostNetwork }}
  strategy:
    rollingUpdate:
      maxUnavailable: 1
  {{- end }}
  selector:
    matchLabels:
      {{- include "schedlint.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "schedlint.labels" . | fromYaml) (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "schedlint.serviceAccount" . | quote }}
      {{- include "schedlint.podSettings" . | nindent 6 }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ . | quote }}
      {{- end }}
      tolerations:
        {{- include "schedlint.tolerations" . | nindent 8 }}
      topologySpreadConstraints:
        {{- include "schedlint.spread" . | nindent 8 }}
      affinity:
        {{- include "schedlint.affinity" . | nindent 8 }}
      {{- if .Values.hostNetwork }}
      {{- if eq (int .Values.port) 10250 }}
      {{- fail "with hostNetwork, choose another port than the kubelet's 10250" }}
      {{- end }}
      hostNetwork: true
      {{- end }}
      containers:
        - name: schedlint
          {{- include "schedlint.containerSettings" . | nindent 10 }}
          args:
            - serve
            - --listen=:{{ .Values.port }}
            {{- with $metricsPort }}
            - --metrics-listen=:{{ . }}
            {{- end }}
            - --mode={{ .Values.mode }}
            - --config=/etc/schedlint/policy/schedlint.yaml
            - --budget-ms={{ mul .Values.webhook.timeoutSeconds 500 }}
            - --shutdown-delay=5
            - --departure-log={{ .Release.Namespace }}/{{ $name }}-departed
            - --audit-every={{ include "schedlint.auditSeconds" . }}
            {{- if (.Values.audit).policyReports }}
            - --policy-reports
            {{- end }}
            {{- if $self }}
            - --tls-secret={{ .Release.Namespace }}/{{ include "schedlint.secret" . }}
            - --service={{ $name }}
            - --webhook-configuration={{ $name }}
            {{- else }}
            - --tls-cert=/etc/schedlint/tls/tls.crt
            - --tls-key=/etc/schedlint/tls/tls.key
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ . | quote }}
            {{- end }}
          ports:
            - name: https
              containerPort: {{ .Values.port }}
            {{- with $metricsPort }}
            - name: metrics
              containerPort: {{ . }}
            {{- end }}
          # It answers only once it has a certificate.
          startupProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
            periodSeconds: 3
            timeoutSeconds: 3
          volumeMounts:
            - {name: policy, mountPath: /etc/schedlint/policy, readOnly: true}
            {{- if not $self }}
            - {name: tls, mountPath: /etc/schedlint/tls, readOnly: true}
            {{- end }}
      volumes:
        - name: policy
          configMap:
            name: {{ $name }}
        {{- if not $self }}
        - name: tls
          secret:
            secretName: {{ include "schedlint.secret" . | quote }}
        {{- end }}
