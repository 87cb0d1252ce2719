apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    kubernetes.io/hostname: a
spec: {}
status:
  allocatable:
    cpu: '2'
    memory: 8Gi
    pods: '110'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: quota
  namespace: shop
spec:
  hard:
    pods: '2'
