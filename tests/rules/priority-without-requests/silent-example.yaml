# schedlint lint --snapshot ../cluster.yaml
# The class `high` does not protect a pod that requests no memory.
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
        memory: 1Gi
  priorityClassName: high
