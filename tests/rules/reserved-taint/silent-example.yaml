# schedlint lint --config fires-toleration.config.yaml
# The policy reserves the taint `gpu` to the namespace `ml`.
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: ml
spec:
  containers:
  - name: app
    image: app:1
  tolerations:
  - key: gpu
    operator: Exists
