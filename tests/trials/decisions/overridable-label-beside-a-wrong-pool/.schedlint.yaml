snapshot: cluster.json
priorities: [{max: 10}]
