# Five replicas, one per zone, in three zones.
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
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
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
