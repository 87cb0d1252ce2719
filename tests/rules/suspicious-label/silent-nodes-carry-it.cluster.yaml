apiVersion: v1
kind: Node
metadata:
  name: old
  labels:
    kubernetes.io/hostname: old
    node-role.kubernetes.io/master: ''
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
