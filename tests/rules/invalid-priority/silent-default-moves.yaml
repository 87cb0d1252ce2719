# schedlint lint --snapshot ../cluster.yaml --snapshot silent-default-moves.cluster.yaml
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: new
value: 0
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: old
value: 0
