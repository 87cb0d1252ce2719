# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# The pod of `db` has no PriorityClass.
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
        memory: 1Gi
  priorityClassName: high
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels:
            app: db
        topologyKey: kubernetes.io/hostname
