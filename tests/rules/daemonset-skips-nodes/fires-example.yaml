# schedlint lint --snapshot ../cluster.yaml
# One node has the taint `gpu=true:NoSchedule`.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      containers:
      - name: app
        image: app:1
