# A new image for the gateway, whose three pods fill the three general nodes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  namespace: shop
spec:
  replicas: 3
  selector:
    matchLabels:
      app: gateway
  template:
    metadata:
      labels:
        app: gateway
    spec:
      nodeSelector:
        example.com/pool: general
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app: gateway
            topologyKey: kubernetes.io/hostname
      containers:
      - name: gateway
        image: example.com/shop/gateway:1.9
        resources:
          requests:
            cpu: 250m
            memory: 256Mi
