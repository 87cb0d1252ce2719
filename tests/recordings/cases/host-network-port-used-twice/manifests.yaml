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
      hostNetwork: true
      containers:
      - name: a
        image: a
        ports:
        - containerPort: 80
      - name: b
        image: a
        ports:
        - containerPort: 80
  replicas: 1
