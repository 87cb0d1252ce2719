apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
  strategy:
    type: Recreate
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
            cpu: 1500m
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: waiting
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: waiting
  template:
    metadata:
      labels:
        app: waiting
    spec:
      containers:
      - name: app
        image: example.com/app:1
        resources:
          requests:
            cpu: 1500m
      priorityClassName: polite
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels:
                app: anchor
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: anchor
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: anchor
  template:
    metadata:
      labels:
        app: anchor
    spec:
      containers:
      - name: app
        image: example.com/app:1
