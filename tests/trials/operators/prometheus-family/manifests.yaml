apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: {name: alerts, namespace: monitoring}
spec:
  replicas: 4
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {alertmanager: alerts}}}
---
apiVersion: monitoring.coreos.com/v1
kind: ThanosRuler
metadata: {name: rules, namespace: monitoring}
spec:
  nodeSelector: {pool: nowhere}
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: {name: agent, namespace: monitoring}
spec: {mode: DaemonSet}
