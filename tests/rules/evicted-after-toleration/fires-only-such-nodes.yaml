# schedlint lint --snapshot ../cluster.yaml --snapshot fires-only-such-nodes.cluster.yaml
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
      nodeSelector:
        pool: edge
      tolerations:
      - key: edge
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 60
