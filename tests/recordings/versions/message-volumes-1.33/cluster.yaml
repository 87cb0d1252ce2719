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
  name: far
spec:
  capacity:
    storage: 5Gi
  accessModes:
  - ReadWriteOnce
  storageClassName: ''
  csi:
    driver: disk.example.com
    volumeHandle: far
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: kubernetes.io/hostname
          operator: In
          values:
          - gone
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: only
spec:
  capacity:
    storage: 5Gi
  accessModes:
  - ReadWriteOncePod
  storageClassName: ''
  csi:
    driver: disk.example.com
    volumeHandle: only
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: kubernetes.io/hostname
          operator: In
          values:
          - a
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: far
  namespace: shop
spec:
  storageClassName: ''
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 5Gi
  volumeName: far
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: only
  namespace: shop
spec:
  storageClassName: ''
  accessModes:
  - ReadWriteOncePod
  resources:
    requests:
      storage: 5Gi
  volumeName: only
---
apiVersion: v1
kind: Pod
metadata:
  name: holder
  namespace: shop
spec:
  containers:
  - name: app
    image: example.com/app:1
  nodeName: a
  volumes:
  - name: d
    persistentVolumeClaim:
      claimName: only
