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
kind: DaemonSet
metadata:
  name: ag
spec:
  selector:
    matchLabels:
      app: ag
  template:
    metadata:
      labels:
        app: ag
    spec:
      containers:
      - name: c
        image: example.com/a:1
  updateStrategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
