schedlint: {version: 1, kubernetes: v1.34.3, taken: "2020-01-01", kinds: [Node]}
apiVersion: v1
kind: List
items: []
