# schedlint lint --snapshot ../cluster.yaml --snapshot example.cluster.yaml
# A running Deployment selects `disk=ssd`, and this is the only node that has it.
apiVersion: v1
kind: Node
metadata:
  name: worker-3
  labels:
    disk: ssd
    interface: nvme
