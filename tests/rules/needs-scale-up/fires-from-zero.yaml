# schedlint lint --snapshot ../cluster.yaml --config fires-from-zero.config.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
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
            cpu: '4'
      nodeSelector:
        pool: batch
