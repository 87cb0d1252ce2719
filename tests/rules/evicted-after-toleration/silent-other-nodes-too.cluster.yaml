apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    kubernetes.io/hostname: edge-1
    pool: edge
spec:
  taints:
  - key: edge
    value: 'true'
    effect: NoExecute
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
