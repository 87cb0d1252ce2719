# schedlint lint --snapshot ../cluster.yaml
# The pod is meant to avoid both zones, but each term lets in the zone that the other keeps out.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - key: topology.kubernetes.io/zone
            operator: NotIn
            values:
            - a
        - matchExpressions:
          - key: topology.kubernetes.io/zone
            operator: NotIn
            values:
            - c
