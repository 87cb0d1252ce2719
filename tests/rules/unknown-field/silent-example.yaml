# schedlint lint
# The key is one letter short.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  serviceAccountName: web
