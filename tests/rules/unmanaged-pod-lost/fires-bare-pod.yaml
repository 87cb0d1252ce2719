# schedlint audit --snapshot ../cluster.yaml --without-nodes topology.kubernetes.io/zone=a --snapshot
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels: {app: web}
spec:
  nodeName: worker-1
  containers: [{name: app}]
