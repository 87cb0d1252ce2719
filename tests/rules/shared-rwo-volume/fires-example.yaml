# schedlint lint --snapshot ../cluster.yaml
# In a rolling update, the new pod starts while the old one still has the volume.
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
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      nodeSelector:
        topology.kubernetes.io/zone: b
      containers:
      - name: app
        image: app:1
      volumes:
      - name: data
        persistentVolumeClaim:
          claimName: data
