apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "schedlint.selector" . | nindent 6 }}
