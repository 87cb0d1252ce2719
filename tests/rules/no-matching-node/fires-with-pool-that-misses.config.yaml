nodePools:
- name: spot
  labels:
    pool: spot
