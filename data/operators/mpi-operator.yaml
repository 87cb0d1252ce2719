project: MPI Operator
release: "0.8"
source: kubeflow/mpi-operator, commit caa3c47
kinds:
  - group: kubeflow.org
    kind: MPIJob
    podSets:
      - forEach: $spec.mpiReplicaSpecs
        let: {role: {call: lowercase, text: $key}}
        name: $key
        replicas: {first: [$item.replicas, {if: $role == launcher, then: 1}, 0]}
        stoppedIf: $spec.runPolicy.suspend
        labels: {training.kubeflow.org/job-name: $name, training.kubeflow.org/job-role: $role}
        template: $item.template
        unknown:
          - if: [$spec.runPolicy.managedBy, $spec.runPolicy.managedBy != kubeflow.org/mpi-operator]
            because: another controller manages it
