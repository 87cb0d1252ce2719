# schedlint lint --snapshot ../cluster.yaml --snapshot fires-selector-changed.cluster.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
      tier: a
  template:
    metadata:
      labels:
        app: web
        tier: a
    spec:
      containers:
      - name: app
        image: app:1
