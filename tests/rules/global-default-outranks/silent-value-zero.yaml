# schedlint lint --snapshot ../cluster.yaml --snapshot silent-value-zero.cluster.yaml
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: normal
value: 0
globalDefault: true
