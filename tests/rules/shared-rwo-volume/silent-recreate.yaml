# schedlint lint --snapshot ../cluster.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: app
        image: app:1
      volumes:
      - name: data
        persistentVolumeClaim:
          claimName: data
      nodeSelector:
        topology.kubernetes.io/zone: b
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes:
  - ReadWriteOnce
  storageClassName: disk
  resources:
    requests:
      storage: 1Gi
