# The class is called business-critical.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      priorityClassName: buisness-critical
      containers:
      - name: checkout
        image: example.com/shop/checkout:5.0
        resources:
          requests:
            cpu: 250m
            memory: 256Mi
