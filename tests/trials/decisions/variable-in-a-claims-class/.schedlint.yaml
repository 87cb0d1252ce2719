snapshot: cluster.json
paths: [apps]
