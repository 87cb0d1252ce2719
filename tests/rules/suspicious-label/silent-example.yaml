# schedlint lint
# Kubernetes has retired this label.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    topology.kubernetes.io/zone: a
