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
        cpu: '4'
  nodeName: worker-3
status:
  phase: Succeeded
