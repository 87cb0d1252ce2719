nodePools:
- name: general
  labels:
    pool: general
  maxNodes: 4
