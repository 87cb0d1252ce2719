snapshot: cluster.json
