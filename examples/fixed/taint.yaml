# The toleration takes any value.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: recommender
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: recommender
  template:
    metadata:
      labels:
        app: recommender
    spec:
      nodeSelector:
        example.com/pool: gpu
      tolerations:
      - key: nvidia.com/gpu
        operator: Exists
        effect: NoSchedule
      containers:
      - name: recommender
        image: example.com/shop/recommender:2.0
        resources:
          requests:
            cpu: '1'
            memory: 4Gi
