# schedlint lint --snapshot ../cluster.yaml
# The fault that the annotation once hid has been corrected.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
