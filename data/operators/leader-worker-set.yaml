project: LeaderWorkerSet
release: "0.10"
source: kubernetes-sigs/lws, commit 060ab4d
kinds:
  - group: leaderworkerset.x-k8s.io
    kind: LeaderWorkerSet
    let:
      group: $spec.leaderWorkerTemplate
      size: $group.size | 1
    podSets:
      - name: leaders
        replicas: $spec.replicas | 1
        labels: {leaderworkerset.sigs.k8s.io/name: $name, leaderworkerset.sigs.k8s.io/worker-index: "0"}
        podName: ${name}-
        template: $group.leaderTemplate | $group.workerTemplate
        claims: $group.volumeClaimTemplates
        uncertain: &per-group
          - field: podRules
            because: its pods' rules may tell the groups apart, by labels that are not modelled
      - if: $size > 1
        name: workers
        replicas: {product: [$spec.replicas | 1, {sum: [$size, -1]}]}
        labels: {leaderworkerset.sigs.k8s.io/name: $name}
        selector:
          matchLabels: {leaderworkerset.sigs.k8s.io/name: $name}
          matchExpressions: [{key: leaderworkerset.sigs.k8s.io/worker-index, operator: NotIn, values: ["0"]}]
        podName: ${name}-0-
        firstIndex: 1
        template: $group.workerTemplate
        claims: $group.volumeClaimTemplates
        uncertain: *per-group
