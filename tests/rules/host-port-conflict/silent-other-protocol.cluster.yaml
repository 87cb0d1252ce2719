apiVersion: v1
kind: Pod
metadata:
  name: proxy
  labels:
    app: proxy
spec:
  containers:
  - name: app
    image: app:1
    ports:
    - containerPort: 8080
      hostPort: 80
  nodeName: worker-3
