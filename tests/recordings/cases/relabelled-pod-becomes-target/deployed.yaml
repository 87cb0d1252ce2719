apiVersion: v1
kind: Pod
metadata:
  name: db
  namespace: default
  labels:
    app: db
spec:
  containers:
  - name: app
    image: example.com/app:1
    resources:
      requests:
        cpu: 100m
