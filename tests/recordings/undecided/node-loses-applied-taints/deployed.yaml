apiVersion: v1
kind: Node
metadata:
  name: n1
spec:
  taints:
  - key: d
    value: x
    effect: NoSchedule
