apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    cpu: '2'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
  - type: Container
    max:
      cpu: '1'
