apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: storefront
  namespace: shop
spec:
  interval: 10m
  chart:
    spec:
      chart: charts/storefront
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  values:
    nodeSelector:
      example.com/pool: General
