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
          selectors:
          - cel:
              expression: device.capacity['gpu.example.com'].memory >= quantity('40Gi')
