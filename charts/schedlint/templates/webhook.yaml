{{- define "schedlint.webhookTarget" -}}
{{- $path := last . -}}
{{- with first . -}}
clientConfig:
  service:
    name: {{ include "schedlint.name" . }}
    namespace: {{ .Release.Namespace | quote }}
    port: {{ .Values.port }}
    path: {{ $path }}
  {{- if eq .Values.certificate.source "existing" }}
  caBundle: {{ required "certificate.caBundle is required with an existing certificate" .Values.certificate.caBundle | b64enc }}
  {{- end }}
namespaceSelector:
  matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: {{ concat (list "kube-system" .Release.Namespace) .Values.webhook.exemptNamespaces | uniq | toJson }}
    - {key: kubernetes.azure.com/managedby, operator: NotIn, values: [aks]}
{{- end }}
{{- end }}
{{- $name := include "schedlint.name" . }}
{{- $source := .Values.certificate.source }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  {{- include "schedlint.clusterMetadata" . | nindent 2 }}
  annotations:
    {{- /* AKS would add to the namespaceSelector, and Helm 4's next upgrade would conflict with that. */}}
    {{- $annotations := dict "admissions.enforcer/disabled" "true" }}
    {{- if eq $source "cert-manager" }}
    {{- $_ := set $annotations "cert-manager.io/inject-ca-from" (printf "%s/%s" .Release.Namespace $name) }}
    {{- end }}
    {{- mergeOverwrite $annotations (.Values.webhook.annotations | default dict) | toYaml | nindent 4 }}
webhooks:
  - name: validate.schedlint.local
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: {{ .Values.webhook.failurePolicy }}
    timeoutSeconds: {{ .Values.webhook.timeoutSeconds }}
    {{- include "schedlint.webhookTarget" (list . "/validate") | nindent 4 }}
    matchConditions:
      - name: not-from-kubernetes
        expression: >-
          !(request.userInfo.username in ["system:kube-controller-manager", "system:kube-scheduler", "system:apiserver"])
          && !request.userInfo.username.startsWith("system:node:")
          && !request.userInfo.username.matches("^system:serviceaccount:kube-system:((cronjob|daemon-set|deployment|job|replicaset|replication|statefulset)-controller|generic-garbage-collector|horizontal-pod-autoscaler)$")
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE{{ if .Values.policy.reservedTaints }}, UPDATE{{ end }}]
        resources: [pods]
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [replicationcontrollers, replicationcontrollers/scale]
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [daemonsets, deployments, deployments/scale, replicasets, replicasets/scale,
                    statefulsets, statefulsets/scale]
      - apiGroups: [batch]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [cronjobs, jobs]
      {{- /* A rule for a kind whose CRD is absent matches nothing. */}}
      {{- range concat (.Files.Get "custom-kinds.yaml" | fromYamlArray) (.Values.policy.customWorkloads | default list) }}
      - apiGroups: [{{ .group | quote }}]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        resources: [{{ .resource | default (printf "%ss" (.kind | toString | lower)) | quote }}]
      {{- end }}
      - apiGroups: [scheduling.k8s.io]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [priorityclasses]
  {{- if .Values.webhook.warnOnClusterChanges }}
  - name: warn.schedlint.local
    admissionReviewVersions: [v1]
    sideEffects: None
    # It only warns, so its absence must stop nothing.
    failurePolicy: Ignore
    timeoutSeconds: {{ .Values.webhook.timeoutSeconds }}
    {{- include "schedlint.webhookTarget" (list . "/warn") | nindent 4 }}
    matchConditions:
      # Kubelets, controllers and service accounts start with `system:`. The others are EKS's and AKS's own.
      - name: from-a-person
        expression: >-
          request.userInfo.username == "system:admin"
          || !request.userInfo.username.matches("^(system:|eks:|aksService$|hcpService$)")
    rules:
      - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE, DELETE], resources: [nodes]}
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: [limitranges, resourcequotas]}
      - {apiGroups: [karpenter.sh], apiVersions: [v1], operations: [UPDATE, DELETE], resources: [nodepools]}
      - {apiGroups: [node.k8s.io], apiVersions: [v1], operations: [UPDATE, DELETE], resources: [runtimeclasses]}
      - {apiGroups: [scheduling.k8s.io], apiVersions: [v1], operations: [UPDATE, DELETE], resources: [priorityclasses]}
      - {apiGroups: [storage.k8s.io], apiVersions: [v1], operations: [UPDATE, DELETE], resources: [storageclasses]}
  {{- end }}
