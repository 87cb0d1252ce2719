apiVersion: v1
kind: ResourceQuota
metadata:
  name: q
spec:
  hard:
    persistentvolumeclaims: '5'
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
      containers:
      - name: c
        image: example.com/a:1
      volumes:
      - name: d
        persistentVolumeClaim:
          claimName: data-db-0
  replicas: 1
