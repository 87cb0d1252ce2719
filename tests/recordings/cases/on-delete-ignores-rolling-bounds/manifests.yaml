apiVersion: apps/v1
kind: DaemonSet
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
      - image: x:1
        name: c
  updateStrategy:
    rollingUpdate:
      maxUnavailable: '1'
    type: OnDelete
