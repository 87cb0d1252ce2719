# The least that `schedlint snapshot` needs. It can read no Secret, and only one ConfigMap.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: schedlint-snapshot
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: schedlint-snapshot
rules:
  # Begin generated: src/model/kinds.cpp
  - apiGroups: [""]
    resources: [limitranges, namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods, replicationcontrollers, resourcequotas, serviceaccounts, services]
    verbs: [list]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [cluster-autoscaler-status]
    verbs: [list]
  - apiGroups: ["admissionregistration.k8s.io"]
    resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings, mutatingwebhookconfigurations, validatingadmissionpolicies, validatingadmissionpolicybindings, validatingwebhookconfigurations]
    verbs: [list]
  - apiGroups: ["apps"]
    resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]
    verbs: [list]
  - apiGroups: ["autoscaling"]
    resources: [horizontalpodautoscalers]
    verbs: [list]
  - apiGroups: ["autoscaling.k8s.io"]
    resources: [verticalpodautoscalers]
    verbs: [list]
  - apiGroups: ["autoscaling.openshift.io"]
    resources: [machineautoscalers]
    verbs: [list]
  - apiGroups: ["batch"]
    resources: [cronjobs, jobs]
    verbs: [list]
  - apiGroups: ["cloud.google.com"]
    resources: [computeclasses]
    verbs: [list]
  - apiGroups: ["cluster.x-k8s.io"]
    resources: [machinedeployments, machinepools]
    verbs: [list]
  - apiGroups: ["karpenter.k8s.aws"]
    resources: [ec2nodeclasses]
    verbs: [list]
  - apiGroups: ["karpenter.sh"]
    resources: [nodepools]
    verbs: [list]
  - apiGroups: ["kyverno.io"]
    resources: [clusterpolicies, policies, policyexceptions]
    verbs: [list]
  - apiGroups: ["machine.openshift.io"]
    resources: [machinesets]
    verbs: [list]
  - apiGroups: ["mutations.gatekeeper.sh"]
    resources: [assign, assignimage, assignmetadata, modifyset]
    verbs: [list]
  - apiGroups: ["node.k8s.io"]
    resources: [runtimeclasses]
    verbs: [list]
  - apiGroups: ["policies.kyverno.io"]
    resources: [mutatingpolicies, namespacedmutatingpolicies]
    verbs: [list]
  - apiGroups: ["policy"]
    resources: [poddisruptionbudgets]
    verbs: [list]
  - apiGroups: ["resource.k8s.io"]
    resources: [deviceclasses, devicetaintrules, resourceclaims, resourceclaimtemplates, resourceslices]
    verbs: [list]
  - apiGroups: ["scheduling.k8s.io"]
    resources: [priorityclasses]
    verbs: [list]
  - apiGroups: ["storage.k8s.io"]
    resources: [csidrivers, csinodes, csistoragecapacities, storageclasses, volumeattachments]
    verbs: [list]
  # End generated
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: schedlint-snapshot
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: schedlint-snapshot}
subjects:
  - {kind: ServiceAccount, name: schedlint-snapshot, namespace: default}
