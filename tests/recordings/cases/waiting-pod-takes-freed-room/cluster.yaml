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
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: polite
value: 1000
preemptionPolicy: Never
