# schedlint lint --snapshot mixed.snapshot.yaml
# The cluster has a Linux node and a Windows node.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
