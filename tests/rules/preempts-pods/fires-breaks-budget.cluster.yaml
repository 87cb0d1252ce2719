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
        cpu: '3'
  nodeName: worker-3
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: db
spec:
  minAvailable: 1
  selector:
    matchLabels:
      app: db
status:
  disruptionsAllowed: 0
