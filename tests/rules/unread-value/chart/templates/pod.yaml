apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
  nodeSelector: {{ toJson (.Values.nodeSelector | default dict) }}
