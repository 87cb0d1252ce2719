# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# A LimitRange allows a container at most 1 CPU.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
    resources:
      limits:
        cpu: '2'
