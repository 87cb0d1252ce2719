project: OpenKruise
release: "1.9"
source: openkruise/kruise, commit 07169cf
kinds:
  - group: apps.kruise.io
    kind: CloneSet
    let:
      update: $spec.updateStrategy.rollingUpdate | $spec.updateStrategy
    podSets:
      - replicas: $spec.replicas | 1
        selector: $spec.selector
        ownerNames: [$name]
        template: $spec.template
        claims: $spec.volumeClaimTemplates
        strategy:
          unless: $spec.volumeClaimTemplates
          rollingUpdate:
            maxSurge: $update.maxSurge | 0
            maxUnavailable: $update.maxUnavailable | 20%
