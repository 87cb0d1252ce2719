# schedlint lint --snapshot ../cluster.yaml
# The fault that the annotation once hid has been corrected.
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    schedlint/ignore: no-matching-node
spec:
  containers:
  - name: app
    image: app:1
