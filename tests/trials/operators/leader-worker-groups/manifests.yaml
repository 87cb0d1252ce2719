apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve, namespace: ml}
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 21
    workerTemplate:
      spec:
        tolerations: [{key: nvidia.com/gpu, operator: Exists}]
        containers: [{name: app, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]
