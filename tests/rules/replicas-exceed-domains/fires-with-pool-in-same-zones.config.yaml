nodePools:
- name: more
  zones:
  - a
  - b
