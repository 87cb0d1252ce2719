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
      nodeSelector: {pool: web}
      volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]
      containers:
      - name: app
        image: nginx:1
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: shop
spec:
  accessModes: [ReadWriteOnce]
  resources: 
    requests:
      storage: ${V}
  storageClassName: gp
