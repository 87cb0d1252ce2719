# schedlint explain pod/web --snapshot ../cluster.yaml --snapshot
# `explain pod/web` finds this pod in the cluster. It has no node until the scheduler runs again.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-1
