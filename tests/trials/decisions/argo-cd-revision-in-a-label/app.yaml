apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: a, namespace: argocd}
spec:
  destination: {server: "https://kubernetes.default.svc", namespace: shop}
  source:
    repoURL: https://example.invalid/r
    path: chart
    helm: {parameters: [{name: v, value: $ARGOCD_APP_REVISION}]}
