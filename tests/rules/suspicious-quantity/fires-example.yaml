# schedlint lint
# The suffix `m` means thousandths.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests:
        memory: 512m
