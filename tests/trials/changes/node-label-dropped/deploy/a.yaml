apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    rack: one
