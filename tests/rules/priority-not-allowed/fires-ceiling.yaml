# schedlint lint --snapshot ../cluster.yaml --config fires-ceiling.config.yaml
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
        resources:
          requests:
            memory: 1Gi
      priorityClassName: high
