apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"name":"app","image":"app:1"}],"affinity":{"podAntiAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":[{"labelSelector":{"matchLabels":{"app":"web"}},"topologyKey":"kubernetes.io/hostname"}]}}}}}}'
spec:
  replicas: 3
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
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app: web
            topologyKey: kubernetes.io/hostname
---
apiVersion: v1
kind: Pod
metadata:
  name: web-0
  labels:
    app: web
    pod-template-hash: 6d5f
  ownerReferences:
  - kind: ReplicaSet
    name: web-6d5f
    controller: true
spec:
  containers:
  - name: app
    image: app:1
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels:
            app: web
        topologyKey: kubernetes.io/hostname
  nodeName: worker-1
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels:
    app: web
    pod-template-hash: 6d5f
  ownerReferences:
  - kind: ReplicaSet
    name: web-6d5f
    controller: true
spec:
  containers:
  - name: app
    image: app:1
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels:
            app: web
        topologyKey: kubernetes.io/hostname
  nodeName: worker-2
---
apiVersion: v1
kind: Pod
metadata:
  name: web-2
  labels:
    app: web
    pod-template-hash: 6d5f
  ownerReferences:
  - kind: ReplicaSet
    name: web-6d5f
    controller: true
spec:
  containers:
  - name: app
    image: app:1
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels:
            app: web
        topologyKey: kubernetes.io/hostname
  nodeName: worker-3
