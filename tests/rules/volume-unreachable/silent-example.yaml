# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# The claim `data` is bound to a volume in zone `a`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector:
    topology.kubernetes.io/zone: a
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data
