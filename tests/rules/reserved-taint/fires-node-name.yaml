# schedlint lint --snapshot ../cluster.yaml --config fires-node-name.config.yaml
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    app: web
spec:
  containers:
  - name: app
    image: app:1
  nodeName: gpu-1
