apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: app
        image: app:1
      nodeSelector:
        disk: ssd
---
apiVersion: v1
kind: Pod
metadata:
  name: web-abc-1
  labels:
    app: web
    pod-template-hash: abc
  ownerReferences:
  - kind: ReplicaSet
    name: web-abc
    controller: true
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-3
  nodeSelector:
    disk: ssd
