apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:
  name: worker-3
spec:
  drivers:
  - name: disk.example.com
    allocatable:
      count: 2
