# schedlint audit --snapshot ../cluster.yaml --survive topology.kubernetes.io/zone --snapshot
# `--survive` tries the loss of zone `a`, where this pod runs.
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels:
    app: web
  ownerReferences:
  - kind: ReplicaSet
    name: web
    controller: true
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-1
