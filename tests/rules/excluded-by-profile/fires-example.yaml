# schedlint lint --snapshot ../cluster.yaml --config profile.config.yaml
# The scheduler's profile keeps all pods off the nodes that have the label `disk`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    disk: ssd
