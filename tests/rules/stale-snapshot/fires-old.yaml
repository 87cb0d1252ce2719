# schedlint lint --snapshot 2020.cluster.yaml --config fires-old.config.yaml
apiVersion: v1
kind: Namespace
metadata: {name: shop}
