# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# Each usable node has 1 of its 4 CPUs free.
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
        cpu: '1'
