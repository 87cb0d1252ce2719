# schedlint lint --snapshot ../cluster.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: web
spec:
  parallelism: 5
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests:
            cpu: '3'
      restartPolicy: Never
