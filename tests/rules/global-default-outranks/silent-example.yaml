# schedlint lint --snapshot ../cluster.yaml --snapshot fires-new-default.cluster.yaml
# The running pods have no class, and so have priority 0.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: normal
value: 0
globalDefault: true
