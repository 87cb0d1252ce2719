apiVersion: v1
kind: Node
metadata:
  name: worker-1
  labels:
    kubernetes.io/hostname: worker-1
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
