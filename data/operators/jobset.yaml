project: JobSet
release: "0.13"
source: kubernetes-sigs/jobset, commit 08dfbdf
kinds:
  - group: jobset.x-k8s.io
    kind: JobSet
    podSets:
      - forEach: $spec.replicatedJobs
        let:
          job: $item.template.spec
          exclusive: >-
            $item.template.metadata.annotations[alpha.jobset.sigs.k8s.io/exclusive-topology]
            | $metadata.annotations[alpha.jobset.sigs.k8s.io/exclusive-topology]
        name: $item.name
        replicas:
          product: [{min: [$job.parallelism | 1, $job.completions]}, $item.replicas]
        stoppedIf: $spec.suspend
        after:
          - {forEach: $item.dependsOn, if: $item.status == Complete, then: $item.name}
        labels: {jobset.sigs.k8s.io/jobset-name: $name, jobset.sigs.k8s.io/replicatedjob-name: $item.name}
        template: $job.template
        uncertain:
          - {if: $exclusive, field: tolerations, because: JobSet may add a toleration for an exclusive domain}
        unknown:
          - if: [$spec.managedBy, $spec.managedBy != jobset.sigs.k8s.io/jobset-controller]
            because: another controller manages it
          - {if: $spec.volumeClaimPolicies, because: "its `volumeClaimPolicies` are not modelled"}
