apiVersion: v1
kind: Pod
metadata:
  name: db
  namespace: default
  labels:
    app: primary
spec:
  containers:
  - name: app
    image: example.com/app:1
    resources:
      requests:
        cpu: 100m
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: default
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: app
        image: example.com/app:1
        resources:
          requests:
            cpu: 100m
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels:
                app: primary
