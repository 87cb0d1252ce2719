apiVersion: v1
kind: Pod
metadata:
  name: far
  namespace: shop
spec:
  containers:
  - name: app
    image: example.com/app:1
  volumes:
  - name: d
    persistentVolumeClaim:
      claimName: far
---
apiVersion: v1
kind: Pod
metadata:
  name: second
  namespace: shop
spec:
  containers:
  - name: app
    image: example.com/app:1
  volumes:
  - name: d
    persistentVolumeClaim:
      claimName: only
