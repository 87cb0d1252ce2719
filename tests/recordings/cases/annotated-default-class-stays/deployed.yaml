apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
