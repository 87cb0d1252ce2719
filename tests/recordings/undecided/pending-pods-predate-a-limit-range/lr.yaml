apiVersion: v1
kind: LimitRange
metadata:
  name: a
spec:
  limits:
  - default:
      cpu: 100m
    type: Container
