# The pool is called high-memory.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: search
  template:
    metadata:
      labels:
        app: search
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: example.com/pool
                operator: In
                values:
                - high_memory
      containers:
      - name: search
        image: example.com/shop/search:4.2
        resources:
          requests:
            cpu: '1'
            memory: 24Gi
