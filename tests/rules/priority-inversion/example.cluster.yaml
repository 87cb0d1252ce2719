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
  nodeName: worker-3
  priority: 0
