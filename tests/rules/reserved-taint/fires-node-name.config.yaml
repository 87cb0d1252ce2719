reservedTaints:
- key: gpu
  value: 'true'
  namespaces:
  - ml
