apiVersion: v1
kind: ResourceQuota
metadata:
  name: x
spec:
  hard:
    secrets: '9'
