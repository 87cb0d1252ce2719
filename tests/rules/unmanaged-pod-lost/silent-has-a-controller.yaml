# schedlint audit --snapshot ../cluster.yaml --without-nodes topology.kubernetes.io/zone=a --snapshot
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels: {app: web}
  ownerReferences: [{kind: ReplicaSet, name: web, controller: true}]
spec:
  nodeName: worker-1
  containers: [{name: app}]
