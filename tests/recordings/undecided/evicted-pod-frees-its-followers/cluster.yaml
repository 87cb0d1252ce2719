apiVersion: v1
kind: Node
metadata:
  labels:
    kubernetes.io/hostname: a
  name: a
spec: {}
status:
  allocatable:
    cpu: '1'
    hugepages-2Mi: 1Gi
    memory: 8Gi
    pods: '110'
---
apiVersion: v1
kind: Node
metadata:
  labels:
    kubernetes.io/hostname: b
  name: b
spec:
  taints:
  - effect: PreferNoSchedule
    key: node.kubernetes.io/x
status:
  allocatable:
    cpu: '4'
    hugepages-2Mi: 1Gi
    memory: 8Gi
    pods: '110'
