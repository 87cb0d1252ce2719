apiVersion: v1
kind: ResourceQuota
metadata:
  name: q
spec:
  hard:
    pods: '0'
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cache
spec:
  selector:
    matchLabels:
      app: cache
  template:
    metadata:
      labels:
        app: cache
    spec:
      containers:
      - name: c
        image: example.com/a:1
  replicas: 0
