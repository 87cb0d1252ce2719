# schedlint lint --snapshot ../cluster.yaml --config fires-from-zero.config.yaml
# The pool `batch` is scaled to zero, and the pool `general` has room.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    pool: general
