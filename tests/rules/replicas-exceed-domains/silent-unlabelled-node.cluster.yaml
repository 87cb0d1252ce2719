apiVersion: v1
kind: Node
metadata:
  name: bare
  labels:
    kubernetes.io/hostname: bare
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
