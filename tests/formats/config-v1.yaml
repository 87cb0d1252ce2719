version: 1
nodePools:
  - name: gpu
    labels: {pool: gpu}
    taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}, {key: spot, effect: NoSchedule}]
    allocatable: {cpu: 7910m, memory: 29Gi, pods: 58, nvidia.com/gpu: 1}
    zones: [eu-west-1a, eu-west-1b]
    maxNodes: 4
admissionPlugins: [ExtendedResourceToleration, PodNodeSelector, PodTolerationRestriction]
addedTolerations:
  - namespaces: [default]
    podLabels: {app: web}
    tolerations: [{key: spot, operator: Exists}]
passingTaints: [example.com/starting]
defaultSchedulers: [tuned]
serverlessNamespaces: [functions]
rules: {tolerates-everything: error, dead-node-term: off}
overrides:
  - {namespaces: [dev], selector: {matchLabels: {team: shop}}, paths: [legacy], rules: {rollout-deadlock: warning}}
waivers:
  - {rule: preempts-pods, object: Deployment/shop/*, reason: It is meant to., expires: 2027-01-31}
inlineWaivers: false
priorities: [{namespaces: [shop], classes: [high], max: 1000}]
reservedTaints: [{key: dedicated, value: ml, namespaces: [ml]}]
paths: [deploy]
exclude: [deploy/vendor]
webhook: {breakGlassUsers: [admin], breakGlassGroups: [on-call], nodeGraceSeconds: 3600}
