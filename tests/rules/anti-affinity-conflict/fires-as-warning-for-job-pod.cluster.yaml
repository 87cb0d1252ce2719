apiVersion: v1
kind: Pod
metadata:
  name: backup
  labels:
    app: backup
spec:
  containers:
  - name: app
    image: app:1
  nodeName: worker-3
  restartPolicy: Never
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels:
            app: web
        topologyKey: kubernetes.io/hostname
