# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# A pod with the label `app=db` runs, and none with `app=database`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels:
            app: database
        topologyKey: kubernetes.io/hostname
