{{- $name := include "schedlint.name" . }}
{{- $self := eq .Values.certificate.source "self" }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  {{- if .Values.hostNetwork }}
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
        {{- include "schedlint.labels" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ . | quote }}
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "schedlint.selector" . | nindent 14 }}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: kubernetes.io/os, operator: NotIn, values: [windows]}
      {{- if .Values.hostNetwork }}
      {{- if eq (int .Values.port) 10250 }}
      {{- fail "with hostNetwork, choose another port than the kubelet's 10250" }}
      {{- end }}
      hostNetwork: true
      {{- end }}
      securityContext:
        {{- toYaml .Values.podSecurityContext | nindent 8 }}
      containers:
        - name: schedlint
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --listen=:{{ .Values.port }}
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
          # It answers only once it has a certificate.
          startupProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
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
