# schedlint lint --snapshot ../cluster.yaml --snapshot drivers.snapshot.yaml
# The only CSI driver in the cluster is `files.csi.example.com`.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
provisioner: files.csi.example.com
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes:
  - ReadWriteOnce
  storageClassName: fast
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
