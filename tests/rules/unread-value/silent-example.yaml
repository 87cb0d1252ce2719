# schedlint lint --snapshot ../cluster.yaml chart --values
# These are values for a chart that reads `nodeSelector` at the top level.
nodeSelector:
  pool: general
