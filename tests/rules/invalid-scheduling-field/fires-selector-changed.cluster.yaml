apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"replicas":1,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"name":"app","image":"app:1"}]}}}}'
spec:
  replicas: 1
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
---
apiVersion: v1
kind: Pod
metadata:
  name: web-0
  labels:
    app: web
    pod-template-hash: 6d5f
  ownerReferences:
  - kind: ReplicaSet
    name: web-6d5f
    controller: true
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-1
