project: Argo Rollouts
release: "1.10"
source: argoproj/argo-rollouts, commit 9f8d111
kinds:
  - group: argoproj.io
    kind: Rollout
    addsNothing: true
    enforced: true
    let:
      canary: $spec.strategy.canary
    podSets:
      - replicas: $spec.replicas | 1
        selector: $spec.selector
        revisionLabel: rollouts-pod-template-hash
        template: $spec.template
        templateOf: $spec.workloadRef
        strategy:
          first:
            - {if: $spec.strategy.blueGreen, type: BlueGreen}
            # With a traffic router, the stable pods all stay until the end.
            - {if: $canary.trafficRouting, unless: $canary.dynamicStableScale, type: BlueGreen}
            - rollingUpdate:
                maxSurge: $canary.maxSurge | 25%
                maxUnavailable: $canary.maxUnavailable | 25%
