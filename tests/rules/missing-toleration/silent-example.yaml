# schedlint lint --snapshot ../cluster.yaml
# The GPU pool has the taint `gpu=true:NoSchedule`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    pool: gpu
  tolerations:
  - key: gpu
    operator: Exists
