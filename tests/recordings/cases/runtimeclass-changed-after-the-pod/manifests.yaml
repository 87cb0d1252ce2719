apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: default
  labels:
    app: web
spec:
  containers:
  - name: app
    image: example.com/app:1
    resources:
      requests:
        cpu: 100m
  runtimeClassName: sandbox
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: sandbox
scheduling:
  nodeSelector:
    pool: new
