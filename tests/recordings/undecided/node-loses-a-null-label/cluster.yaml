apiVersion: v1
kind: Node
metadata:
  name: n1
  labels:
    kubernetes.io/hostname: n1
    legacy: 'yes'
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
