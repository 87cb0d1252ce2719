# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml --snapshot ../devices.yaml
# The cluster has three GPUs, and the template `one-gpu` claims one for each pod.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: app
        image: app:1
      resourceClaims:
      - name: gpu
        resourceClaimTemplateName: one-gpu
