# schedlint lint --snapshot ../cluster.yaml
# Values above one billion are kept for the system.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 2000000000
