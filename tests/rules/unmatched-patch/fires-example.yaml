# schedlint lint, with this as the kustomization
# The base has a Deployment that is named `storefront`.
resources: [base.yaml]
patches:
  - target: {kind: Deployment, name: store-front}
    patch: |
      - {op: add, path: /spec/template/spec/nodeSelector, value: {pool: general}}
