apiVersion: v1
kind: Node
metadata:
  labels:
    kubernetes.io/hostname: a
  name: a
spec:
  taints:
  - effect: NoExecute
    key: t
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app: web
            topologyKey: kubernetes.io/hostname
      containers:
      - image: x:1
        name: c
        resources:
          requests:
            cpu: '1'
