apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: api
  template:
    metadata:
      labels:
        app: api
    spec:
      nodeSelector: {team: ml}
      containers:
      - name: app
        image: nginx:1
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: p}
spec:
  limits:
    cpu: ${V}
  template:
    metadata:
      labels:
        team: ml
        cluster: c
    spec:
      expireAfter: 1h
      nodeClassRef:
        group: karpenter.k8s.aws
        kind: EC2NodeClass
        name: d
      requirements:
      - key: topology.kubernetes.io/zone
        operator: In
        values:
        - a
