# schedlint lint --snapshot ../cluster.yaml --config gate.config.yaml
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata:
  name: train
spec:
  schedulingPolicy:
    gang:
      minCount: 3
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: infer
spec:
  replicas: 3
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: infer
  template:
    metadata:
      labels:
        app: infer
    spec:
      containers:
      - name: app
        image: app:1
      schedulingGroup:
        podGroupName: train
