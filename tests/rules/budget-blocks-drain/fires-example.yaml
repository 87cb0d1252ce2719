# schedlint audit --snapshot ../cluster.yaml --snapshot example.cluster.yaml --without-nodes topology.kubernetes.io/zone=a --snapshot
# `--without-nodes` drains the node that runs the only pod of `web`.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  minAvailable: 1
  selector:
    matchLabels:
      app: web
