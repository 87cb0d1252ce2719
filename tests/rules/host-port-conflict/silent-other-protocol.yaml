# schedlint lint --snapshot ../cluster.yaml --snapshot silent-other-protocol.cluster.yaml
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
    ports:
    - containerPort: 8080
      hostPort: 80
      protocol: UDP
  nodeName: worker-3
