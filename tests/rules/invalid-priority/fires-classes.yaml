# schedlint lint
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: top
value: 2000000000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: system-mine
value: 1
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: a
value: 0
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: b
value: 0
globalDefault: true
