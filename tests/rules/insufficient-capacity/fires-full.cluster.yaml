apiVersion: v1
kind: Pod
metadata:
  name: db
  labels:
    app: db
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests:
        cpu: 2500m
  nodeName: worker-3
