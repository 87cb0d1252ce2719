apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    pods: '2'
---
apiVersion: v1
kind: Pod
metadata:
  name: db-1
  labels:
    app: db
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-1
---
apiVersion: v1
kind: Pod
metadata:
  name: db-2
  labels:
    app: db
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-2
