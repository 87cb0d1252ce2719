# schedlint lint --snapshot ../cluster.yaml --snapshot ../devices.yaml
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: one-gpu
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
          count: 2
      constraints:
      - matchAttribute: gpu.example.com/numa
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: infer
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: infer
  template:
    metadata:
      labels:
        app: infer
    spec:
      containers:
      - name: app
        image: app:1
      resourceClaims:
      - name: gpu
        resourceClaimTemplateName: one-gpu
