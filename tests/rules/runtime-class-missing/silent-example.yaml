# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# The cluster has the RuntimeClass `gvisor`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  runtimeClassName: gvisor
