apiVersion: v1
kind: Node
metadata:
  labels:
    kubernetes.io/hostname: a
  name: a
spec: {}
status:
  allocatable:
    cpu: '4'
    hugepages-2Mi: 1Gi
    memory: 8Gi
    pods: '110'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: a
spec:
  limits:
  - default:
      cpu: 100m
    type: Container
---
apiVersion: v1
kind: LimitRange
metadata:
  name: b
spec:
  limits:
  - default:
      cpu: '2'
    type: Container
---
apiVersion: v1
kind: LimitRange
metadata:
  name: c
spec:
  limits:
  - default:
      cpu: 100m
    type: Container
