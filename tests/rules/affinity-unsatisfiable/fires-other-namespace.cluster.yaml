apiVersion: v1
kind: Pod
metadata:
  name: db
  labels:
    app: db
  namespace: data
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-1
