apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - image: x:1
        name: c
      priorityClassName: hi
      volumes:
      - name: v
        persistentVolumeClaim:
          claimName: data
