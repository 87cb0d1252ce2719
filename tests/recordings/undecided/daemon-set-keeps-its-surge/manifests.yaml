apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: ag
spec:
  selector:
    matchLabels:
      app: ag
  template:
    metadata:
      labels:
        app: ag
    spec:
      containers:
      - name: c
        image: example.com/a:2
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0
