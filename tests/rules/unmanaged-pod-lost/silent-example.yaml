# schedlint audit --snapshot ../cluster.yaml --without-nodes topology.kubernetes.io/zone=a --snapshot
# `--without-nodes` takes away the node of this running pod. Made by a Deployment, it would have an owner.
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
