addedTolerations:
- namespaces:
  - default
  tolerations:
  - key: gpu
    operator: Exists
