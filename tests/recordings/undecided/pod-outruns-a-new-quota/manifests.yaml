apiVersion: v1
kind: ResourceQuota
metadata:
  name: q
spec:
  hard:
    requests.cpu: '1'
---
apiVersion: v1
kind: Pod
metadata:
  name: p
spec:
  containers:
  - image: x:1
    name: c
    resources:
      requests:
        cpu: '2'
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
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
      - image: x:1
        name: c
        resources:
          requests:
            cpu: '2'
