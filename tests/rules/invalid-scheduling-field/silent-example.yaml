# schedlint lint
# A label value must be a string, and YAML reads a bare `true` as a boolean.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    ssd: 'true'
