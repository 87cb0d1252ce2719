# schedlint lint --snapshot ../cluster.yaml --snapshot fires-daemon-set-surge.cluster.yaml
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: web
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
        image: app:2
        ports:
        - containerPort: 8080
          hostPort: 80
      nodeSelector:
        pool: general
