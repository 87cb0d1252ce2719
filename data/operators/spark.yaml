project: Spark Operator
release: "2.5"
source: kubeflow/spark-operator, commit 38082f3
kinds:
  - group: sparkoperator.k8s.io
    kind: SparkApplication
    let:
      factor:
        first:
          - $spec.memoryOverheadFactor
          - {if: $spec.type == Java, then: 0.1}
          - {if: $spec.type == Scala, then: 0.1}
          - 0.4
      dynamic: {if: $spec.dynamicAllocation.enabled, then: $spec.dynamicAllocation}
    podSets:
      - forEach: {driver: {first: [$spec.driver, {}]}, executor: {first: [$spec.executor, {}]}}
        name: $key
        replicas:
          first:
            - {if: $key == driver, then: 1}
            - max: [$item.instances | 1, $dynamic.initialExecutors, $dynamic.minExecutors]
        stoppedIf: $spec.suspend
        labels: {sparkoperator.k8s.io/app-name: $name, spark-role: $key}
        template:
          merge:
            - $item.template
            - metadata:
                labels: $item.labels
              spec:
                merge:
                  - {pick: [nodeSelector, affinity, tolerations, priorityClassName, schedulerName, initContainers], from: $item}
                  - nodeSelector: $spec.nodeSelector
                    schedulerName: $spec.batchScheduler
                    containers:
                      - name: spark-kubernetes-${key}
                        resources:
                          requests:
                            cpu: $item.coreRequest | $item.cores | 1
                            memory: {call: sparkMemory, heap: $item.memory | 1g, overhead: $item.memoryOverhead, factor: $factor}
                          limits: {"${item.gpu.name}": $item.gpu.quantity}
                      - $item.sidecars
        uncertain:
          - field: everything
            because: Spark builds the pods, and `sparkConf` or the operator's settings may change them
