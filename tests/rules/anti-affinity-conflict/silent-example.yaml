# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# The only node with `disk=ssd` runs a pod of `db`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels:
            app: db
        topologyKey: kubernetes.io/hostname
