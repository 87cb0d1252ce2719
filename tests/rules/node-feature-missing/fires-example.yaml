# schedlint lint --snapshot ../cluster.yaml --config gate.config.yaml
# No kubelet is new enough to restart all the containers of a pod.
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: app
    image: app:1
    restartPolicy: Never
    restartPolicyRules:
    - action: RestartAllContainers
      exitCodes:
        operator: In
        values:
        - 88
