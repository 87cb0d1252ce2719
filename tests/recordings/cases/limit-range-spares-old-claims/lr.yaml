apiVersion: v1
kind: LimitRange
metadata:
  name: l
spec:
  limits:
  - max:
      storage: 10Gi
    type: PersistentVolumeClaim
