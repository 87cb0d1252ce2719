priorities:
- namespaces: [shop]
  classes: [normal]
