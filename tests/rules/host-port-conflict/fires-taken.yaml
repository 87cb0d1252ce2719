# schedlint lint --snapshot ../cluster.yaml --snapshot fires-taken.cluster.yaml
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
      - name: app
        image: app:1
        ports:
        - containerPort: 8080
          hostPort: 80
      nodeSelector:
        disk: ssd
