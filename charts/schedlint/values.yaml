# audit, warn or enforce. The namespace label schedlint/mode overrides it.
mode: warn

# The content of .schedlint.yaml. A change takes effect without a restart.
policy: {}

replicas: 2

image:
  repository: schedlint
  tag: ""  # Defaults to the chart's appVersion.
  pullPolicy: IfNotPresent
imagePullSecrets: []

resources:
  requests:
    cpu: 100m
    memory: 128Mi  # Enough for a busy cluster of 1,000 nodes. For more, see docs/chart.md.

# Private GKE clusters let the API server reach this port without a firewall rule.
port: 10250
# For an API server that cannot reach pods, as on EKS with an overlay network. Change the port too:
# the kubelet has 10250.
hostNetwork: false

# On OpenShift, set runAsUser and runAsGroup to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault

webhook:
  failurePolicy: Ignore
  timeoutSeconds: 3
  # Beside kube-system and the release's own namespace.
  exemptNamespaces: []
  # For the ValidatingWebhookConfiguration.
  annotations: {}
  # Warn a person who edits or deletes a node, pool, class or limit that running workloads need.
  warnOnClusterChanges: false

# The server audits what already runs, and exports the result as metrics.
audit:
  everySeconds: 300  # 0 switches it off.
  # Also write it to PolicyReports, if the cluster has their CRD.
  policyReports: false

certificate:
  # self: the server makes and rotates it. cert-manager: a Certificate. existing: your Secret.
  source: self
  # For cert-manager. Empty makes a private authority.
  issuerRef: {}
  # For existing: a kubernetes.io/tls Secret, and the PEM of its authority.
  secretName: ""
  caBundle: ""

# Also serve /metrics over plain HTTP, on a port of its own. The ServiceMonitor then uses that.
metrics:
  enabled: false
  port: 8080

serviceMonitor:
  enabled: false
  labels: {}

# Alerts on the audit's metrics.
prometheusRule:
  enabled: false
  labels: {}

# It limits what comes in, and leaves what goes out alone. Each list holds NetworkPolicy peers, and an empty one lets in everyone.
networkPolicy:
  enabled: false
  # Who may reach `port`. It must include the API server.
  ingressFrom: []
  # Who may reach `metrics.port`.
  metricsFrom: []

serviceAccount:
  create: true
  name: ""  # Defaults to the Deployment's name. Required if `create` is false.
  annotations: {}

# The pod that `helm test` runs, and its rights.
test:
  enabled: true

extraArgs: []
podLabels: {}
podAnnotations: {}
priorityClassName: ""
# The Deployment's `strategy`.
updateStrategy: {}

nodeSelector: {}
tolerations: []
# How long a replica stays on a node that is unreachable or not ready, before it is replaced.
lostNodeTolerationSeconds: 30
# Empty prefers different hosts. A constraint with no labelSelector counts the replicas of one revision.
topologySpreadConstraints: []
# Unless this has a podAntiAffinity, the replicas prefer different zones. They always keep off Windows.
affinity: {}
