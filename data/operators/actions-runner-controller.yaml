project: Actions Runner Controller
release: "0.14.2"
source: actions/actions-runner-controller, commit 2ee6b3b
kinds:
  - group: actions.github.com
    kind: AutoscalingRunnerSet
    ownsThrough: {kind: EphemeralRunner, nameLabel: actions.github.com/scale-set-name}
    podSets:
      # A set that idles at zero still needs a runner for its first job.
      - name: runners
        replicas: {max: [$spec.minRunners, 1]}
        minReplicas: 1
        stoppedIf: $spec.maxRunners == 0
        labels: {actions.github.com/scale-set-name: $name, actions-ephemeral-runner: "True"}
        template: $spec.template
      - if: $spec.listenerTemplate
        name: listener
        labels: {actions.github.com/scale-set-name: $name, app.kubernetes.io/component: runner-scale-set-listener}
        template: $spec.listenerTemplate
        uncertain:
          - {field: everything, because: "the listener runs in the controller's namespace, whose rules may differ"}
