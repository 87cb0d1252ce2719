waivers:
- rule: no-matching-node
  object: Deployment/default/web
  reason: The disks come next week.
