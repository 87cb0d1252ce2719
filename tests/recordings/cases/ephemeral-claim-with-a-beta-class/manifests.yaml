apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: c
        image: example.com/a:1
      volumes:
      - name: d
        ephemeral:
          volumeClaimTemplate:
            metadata:
              annotations:
                volume.beta.kubernetes.io/storage-class: fast
            spec:
              accessModes:
              - ReadWriteOnce
              resources:
                requests:
                  storage: 1Gi
  replicas: 1
