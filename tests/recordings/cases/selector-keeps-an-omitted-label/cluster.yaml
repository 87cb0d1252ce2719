apiVersion: v1
kind: Node
metadata:
  name: n1
  labels:
    kubernetes.io/hostname: n1
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels:
    kubernetes.io/hostname: n2
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
      tier: a
  template:
    metadata:
      labels:
        app: web
        tier: a
    spec:
      containers:
      - name: c
        image: example.com/a:1
  replicas: 1
