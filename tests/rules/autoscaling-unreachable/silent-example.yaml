# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# The Deployment `web` runs one replica to a node, and it can use three nodes.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  maxReplicas: 3
