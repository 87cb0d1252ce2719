apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gv
handler: gv
---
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
      - name: c
        image: example.com/a:1
      runtimeClassName: gv
  replicas: 1
