apiVersion: v1
kind: PersistentVolume
metadata:
  name: v
spec:
  capacity:
    storage: 10Gi
  accessModes:
  - ReadWriteOnce
  hostPath:
    path: /d/v
  storageClassName: m
