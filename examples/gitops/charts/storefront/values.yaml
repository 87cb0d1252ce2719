replicas: 2
cpu: 500m
nodeSelector: {}
