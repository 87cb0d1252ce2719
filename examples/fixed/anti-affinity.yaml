# A spread keeps the zones even, and lets replicas share one.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: shop
spec:
  replicas: 5
  selector:
    matchLabels:
      app: api
  template:
    metadata:
      labels:
        app: api
    spec:
      topologySpreadConstraints:
      - maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels:
            app: api
        topologyKey: topology.kubernetes.io/zone
      containers:
      - name: api
        image: example.com/shop/api:3.1
        resources:
          requests:
            cpu: 250m
            memory: 256Mi
