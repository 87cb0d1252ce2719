apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    kubernetes.io/hostname: a
spec: {}
status:
  allocatable:
    cpu: '2'
    memory: 8Gi
    pods: '110'
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-0
spec:
  capacity:
    storage: 10Gi
  accessModes:
  - ReadWriteOnce
  storageClassName: plain
  hostPath:
    path: /disks/0
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-1
spec:
  capacity:
    storage: 10Gi
  accessModes:
  - ReadWriteOnce
  storageClassName: plain
  hostPath:
    path: /disks/1
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-2
spec:
  capacity:
    storage: 10Gi
  accessModes:
  - ReadWriteOnce
  storageClassName: plain
  hostPath:
    path: /disks/2
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-3
spec:
  capacity:
    storage: 10Gi
  accessModes:
  - ReadWriteOnce
  storageClassName: plain
  hostPath:
    path: /disks/3
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: quota
  namespace: shop
spec:
  hard:
    requests.storage: 10Gi
