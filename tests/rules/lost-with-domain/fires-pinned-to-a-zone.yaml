# schedlint audit --snapshot ../cluster.yaml --survive topology.kubernetes.io/zone --snapshot
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels: {app: web}
  ownerReferences: [{kind: ReplicaSet, name: web, controller: true}]
spec:
  nodeName: worker-1
  nodeSelector: {topology.kubernetes.io/zone: a}
  containers: [{name: app}]
