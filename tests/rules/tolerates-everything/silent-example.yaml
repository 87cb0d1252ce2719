# schedlint lint --snapshot ../cluster.yaml
# A toleration with no key matches every taint.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  tolerations:
  - key: gpu
    operator: Exists
