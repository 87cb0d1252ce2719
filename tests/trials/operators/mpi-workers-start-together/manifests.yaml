apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: train, namespace: ml}
spec:
  mpiReplicaSpecs:
    Launcher:
      template: {spec: {containers: [{name: app, image: app}]}}
    Worker:
      replicas: 40
      template:
        spec:
          tolerations: [{key: nvidia.com/gpu, operator: Exists}]
          containers: [{name: app, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]
