# schedlint lint --snapshot ../cluster.yaml
# Four replicas want the same port on three usable nodes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 4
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
        - containerPort: 80
