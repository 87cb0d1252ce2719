apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: api
  namespace: first-seed-1231-0018
spec:
  selector:
    matchLabels:
      app: api
  replicas: 5
  serviceName: api
  podManagementPolicy: OrderedReady
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      partition: 0
  template:
    metadata:
      labels:
        app: api
        tier: back
    spec:
      containers:
      - name: app
        image: example.com/app:2
        resources:
          requests:
            cpu: 400m
            memory: 256Mi
      initContainers:
      - name: init-0
        image: example.com/app:1
        resources:
          limits:
            cpu: 400m
            memory: 256Mi
      priorityClassName: low
      resourceClaims:
      - name: api
        resourceClaimTemplateName: api
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      storageClassName: zonal
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
  namespace: first-seed-1231-0018
spec:
  selector:
    matchLabels:
      app: cache
  replicas: 5
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 100%
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: cache
        tier: back
    spec:
      containers:
      - name: app
        image: example.com/app:1
        resources:
          requests:
            cpu: 400m
            memory: 256Mi
      nodeSelector:
        topology.kubernetes.io/zone: zone-b
      tolerations:
      - key: spot
        operator: Exists
      - key: node-role.kubernetes.io/control-plane
        operator: Exists
      - key: dedicated
        operator: Exists
        effect: NoSchedule
      priorityClassName: polite
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: api
  namespace: first-seed-1231-0018
spec:
  selector:
    matchLabels:
      app: api
  minAvailable: 50%
