# schedlint lint --snapshot ../cluster.yaml --snapshot ../devices.yaml
# The devices have the attribute `model`.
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
          selectors:
          - cel:
              expression: device.attributes["gpu.example.com"].modle == "A100"
---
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
    resourceClaimTemplateName: one-gpu
