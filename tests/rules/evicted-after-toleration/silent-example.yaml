# schedlint lint --snapshot ../cluster.yaml --snapshot fires-only-such-nodes.cluster.yaml
# The edge pool has the taint `edge=true:NoExecute`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    pool: edge
  tolerations:
  - key: edge
    operator: Exists
    effect: NoExecute
