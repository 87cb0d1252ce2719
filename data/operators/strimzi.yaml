project: Strimzi
release: "1.3"
source: strimzi/strimzi-kafka-operator, commit 8541da1
kinds:
  - group: kafka.strimzi.io
    kind: KafkaNodePool
    ownsThrough: {kind: StrimziPodSet, nameLabel: strimzi.io/pool-name}
    let:
      cluster: $metadata.labels[strimzi.io/cluster]
      kafka: {lookup: [Kafka], name: $cluster}
    podSets:
      - let:
          pod: $spec.template.pod | $kafka.spec.kafka.template.pod
          resources: $spec.resources | $kafka.spec.kafka.resources
          storage: $spec.storage
          rack: {if: $spec.roles has broker, then: $kafka.spec.kafka.rack.topologyKey}
          container: kafka
        replicas: $spec.replicas | 1
        labels:
          merge:
            - $metadata.labels
            - &kafka-labels
              strimzi.io/cluster: $cluster
              strimzi.io/kind: Kafka
              strimzi.io/name: ${cluster}-${container}
              strimzi.io/component-type: $container
              app.kubernetes.io/name: $container
              app.kubernetes.io/instance: $cluster
            - strimzi.io/pool-name: $name
              strimzi.io/broker-role: {first: [{if: $spec.roles has broker, then: "true"}, "false"]}
              strimzi.io/controller-role: {first: [{if: $spec.roles has controller, then: "true"}, "false"]}
        selector: {matchLabels: {strimzi.io/cluster: $cluster, strimzi.io/pool-name: $name}}
        podName: ${cluster}-${name}-
        template: &template
          metadata:
            labels: $pod.metadata.labels
          spec:
            merge:
              - if: $rack
                affinity:
                  nodeAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                      nodeSelectorTerms: [{matchExpressions: [{key: $rack, operator: Exists}]}]
              - pick: [affinity, tolerations, topologySpreadConstraints, priorityClassName, schedulerName]
                from: $pod
              - containers: [{name: $container, resources: $resources}]
        claims: &claims
          - let: {disk: $storage, claim: data}
            then: &claim
              if: $disk.type == persistent-claim
              metadata: {name: $claim}
              spec:
                accessModes: [ReadWriteOnce]
                storageClassName: $disk.class
                selector: {matchLabels: $disk.selector}
                resources: {requests: {storage: $disk.size}}
          - forEach: $storage.volumes
            let: {disk: $item, claim: "data-${item.id}"}
            then: *claim
        unknown:
          - unless: [$kafka, $spec.template.pod]
            because: it takes its pod template from a Kafka that is not in the files

  - group: kafka.strimzi.io
    kind: Kafka
    ownsThrough: {kind: StrimziPodSet, nameLabel: strimzi.io/cluster}
    let: {cluster: $name}
    podSets:
      # Before node pools, the Kafka itself gave the brokers.
      - forEach: {kafka: $spec.kafka, zookeeper: $spec.zookeeper}
        if: $item.replicas
        unless: $metadata.annotations[strimzi.io/node-pools] == enabled
        let:
          pod: $item.template.pod
          resources: $item.resources
          storage: $item.storage
          rack: $item.rack.topologyKey
          container: $key
        name: $key
        replicas: $item.replicas
        labels: *kafka-labels
        selector: &by-name
          matchLabels: {strimzi.io/name: "${cluster}-${container}"}
        podName: ${name}-${key}-
        template: *template
        claims: *claims
      - forEach: {entity-operator: $spec.entityOperator, cruise-control: $spec.cruiseControl, kafka-exporter: $spec.kafkaExporter}
        let:
          pod: $item.template.pod
          resources: $item.resources | $item.topicOperator.resources
          rack: null
          container: $key
        name: $key
        labels: *kafka-labels
        selector: *by-name
        template: *template
