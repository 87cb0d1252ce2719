# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# Each usable node has 1 CPU free, and its other pods have a lower priority.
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
        memory: 1Gi
  priorityClassName: high
