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
        ports:
        - containerPort: 80
          hostPort: 80
        image: example.com/a:2
  strategy:
    type: Recreate
  replicas: 2
