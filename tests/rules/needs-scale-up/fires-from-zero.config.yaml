nodePools:
- name: batch
  labels:
    pool: batch
  allocatable:
    cpu: '8'
  maxNodes: 3
