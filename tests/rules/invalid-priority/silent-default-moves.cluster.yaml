apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: old
value: 0
globalDefault: true
