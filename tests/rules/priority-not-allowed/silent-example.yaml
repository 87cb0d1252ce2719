# schedlint lint --config example.config.yaml
# The policy allows the namespace `shop` only the class `normal`.
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
  - name: app
    image: app:1
  priorityClassName: normal
