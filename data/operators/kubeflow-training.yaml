project: Kubeflow Training Operator
release: "1.9"
source: kubeflow/trainer, commit 3a3a1da
kinds:
  - group: kubeflow.org
    kind: PyTorchJob
    podSets:
      - forEach: $spec.pytorchReplicaSpecs
        let: {role: {call: lowercase, text: $key}}
        name: $key
        replicas: $item.replicas | 1
        minReplicas: {if: $role == worker, then: $spec.elasticPolicy.minReplicas}
        stoppedIf: $spec.runPolicy.suspend
        labels: {training.kubeflow.org/job-name: $name, training.kubeflow.org/replica-type: $role}
        template: $item.template
        unknown:
          - if: [$spec.runPolicy.managedBy, $spec.runPolicy.managedBy != kubeflow.org/training-operator]
            because: another controller manages it
