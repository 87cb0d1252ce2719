# schedlint lint --snapshot ../cluster.yaml
# The cluster has the PriorityClass `high` for applications.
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
  priorityClassName: system-cluster-critical
