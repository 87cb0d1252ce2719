apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: web
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}},"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"name":"app","image":"app:1","ports":[{"containerPort":8080,"hostPort":80}]}],"nodeSelector":{"pool":"general"}}}}}'
spec:
  updateStrategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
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
        image: app:1
        ports:
        - containerPort: 8080
          hostPort: 80
      nodeSelector:
        pool: general
---
apiVersion: v1
kind: Pod
metadata:
  name: web-0
  labels:
    app: web
  ownerReferences:
  - kind: DaemonSet
    name: web
    controller: true
spec:
  containers:
  - name: app
    image: app:1
    ports:
    - containerPort: 8080
      hostPort: 80
  nodeSelector:
    pool: general
  nodeName: worker-1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels:
    app: web
  ownerReferences:
  - kind: DaemonSet
    name: web
    controller: true
spec:
  containers:
  - name: app
    image: app:1
    ports:
    - containerPort: 8080
      hostPort: 80
  nodeSelector:
    pool: general
  nodeName: worker-2
---
apiVersion: v1
kind: Pod
metadata:
  name: web-2
  labels:
    app: web
  ownerReferences:
  - kind: DaemonSet
    name: web
    controller: true
spec:
  containers:
  - name: app
    image: app:1
    ports:
    - containerPort: 8080
      hostPort: 80
  nodeSelector:
    pool: general
  nodeName: worker-3
