# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml --snapshot ../devices.yaml
# The cluster has the ResourceClaimTemplate `one-gpu`.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  resourceClaims:
  - name: gpu
    resourceClaimTemplateName: one-gpus
