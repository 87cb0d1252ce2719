schedlint:
  version: 1
  kinds:
  - DeviceClass
  - ResourceSlice
  - ResourceClaim
  - ResourceClaimTemplate
apiVersion: v1
kind: List
items:
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: gpu.example.com
  spec:
    selectors:
    - cel:
        expression: device.driver == 'gpu.example.com'
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: worker-1
  spec:
    driver: gpu.example.com
    nodeName: worker-1
    pool:
      name: worker-1
      generation: 1
      resourceSliceCount: 1
    devices:
    - name: gpu-0
      attributes:
        model:
          string: A100
        numa:
          int: 0
      capacity:
        memory:
          value: 40Gi
    - name: gpu-1
      attributes:
        model:
          string: A100
        numa:
          int: 1
      capacity:
        memory:
          value: 40Gi
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: worker-2
  spec:
    driver: gpu.example.com
    nodeName: worker-2
    pool:
      name: worker-2
      generation: 1
      resourceSliceCount: 1
    devices:
    - name: gpu-0
      attributes:
        model:
          string: L4
        numa:
          int: 0
      capacity:
        memory:
          value: 40Gi
