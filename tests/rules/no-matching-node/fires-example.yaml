# schedlint lint --snapshot ../cluster.yaml
# The nodes have the label `pool=general`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    pool: genral
