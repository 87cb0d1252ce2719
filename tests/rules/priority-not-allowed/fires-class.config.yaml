priorities:
- namespaces:
  - shop
  classes:
  - system-cluster-critical
- max: 100
