# schedlint lint --snapshot ../cluster.yaml
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: discovery
spec:
  selector:
    matchLabels:
      app: discovery
  template:
    metadata:
      labels:
        app: discovery
    spec:
      containers:
      - name: app
        image: app:1
      tolerations:
      - key: gpu
        operator: Exists
---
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
        feature.node.kubernetes.io/avx: 'true'
