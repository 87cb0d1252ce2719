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
        ports:
        - containerPort: 80
          hostPort: 80
  strategy:
    type: RollingUpdate
  replicas: 4
