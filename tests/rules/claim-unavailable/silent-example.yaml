# schedlint lint --snapshot ../cluster.yaml
# The cluster has the StorageClass `disk`.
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
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data
