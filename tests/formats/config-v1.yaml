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
webhook: {breakGlassUsers: [admin], breakGlassGroups: [on-call], nodeGraceSeconds: 3600}
