{schedlint: {version: 1, kinds: [Node, Pod, PriorityClass]}, apiVersion: v1, kind: List, items: []}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 10
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    rack: one
    disk: ssd
status: {allocatable: {cpu: "4", pods: "110"}}
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web, controller: true}]}
spec: {nodeName: a, priorityClassName: high, containers: [{name: app}]}
