# schedlint lint --snapshot 2020.cluster.yaml --config silent-within-the-limit.config.yaml
apiVersion: v1
kind: Namespace
metadata: {name: shop}
