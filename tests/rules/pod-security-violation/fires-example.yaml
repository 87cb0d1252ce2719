# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# The namespace enforces the level `baseline`, which forbids host ports.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
    ports:
    - containerPort: 80
      hostPort: 80
