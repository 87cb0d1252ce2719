# schedlint lint --snapshot ../cluster.yaml --snapshot fires-kubelet.cluster.yaml
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    app: web
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests:
        cpu: '2'
  nodeName: worker-3
