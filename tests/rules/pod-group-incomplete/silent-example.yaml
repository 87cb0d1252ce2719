# schedlint lint --snapshot ../cluster.yaml --config gate.config.yaml
# The group starts only when three of its pods can.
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
  name: train
spec:
  replicas: 3
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: train
  template:
    metadata:
      labels:
        app: train
    spec:
      containers:
      - name: app
        image: app:1
      schedulingGroup:
        podGroupName: train
