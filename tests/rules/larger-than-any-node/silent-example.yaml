# schedlint lint --snapshot ../cluster.yaml
# The usable nodes have 4 CPUs each.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests:
        cpu: '2'
