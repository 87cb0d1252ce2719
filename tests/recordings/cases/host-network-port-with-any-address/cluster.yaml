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
