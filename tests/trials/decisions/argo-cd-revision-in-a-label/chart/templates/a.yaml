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
        rev: {{ .Values.v }}
    spec:
      containers:
      - name: app
        image: nginx:1
