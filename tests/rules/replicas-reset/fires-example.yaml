# schedlint lint --snapshot ../cluster.yaml --snapshot fires-dropped.cluster.yaml
# The last `kubectl apply` set `replicas: 3`.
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
      - name: app
        image: app:1
