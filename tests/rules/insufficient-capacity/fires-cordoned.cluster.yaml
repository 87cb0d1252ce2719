apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    kubernetes.io/hostname: edge-1
    pool: edge
spec:
  unschedulable: true
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
