project: Elastic Cloud on Kubernetes
release: "3.6"
source: elastic/cloud-on-k8s, commit 7b93383
kinds:
  - group: elasticsearch.k8s.elastic.co
    kind: Elasticsearch
    resource: elasticsearches
    podSets:
      - forEach: $spec.nodeSets
        let:
          pod: $item.podTemplate.spec
          own: {elasticsearch.k8s.elastic.co/statefulset-name: "${name}-es-${item.name}"}
          zones: $item.zoneAwareness.topologyKey | topology.kubernetes.io/zone
          sizes: [{forEach: $pod.containers, if: $item.name == elasticsearch, then: $item.resources}, $item.resources]
          data: [{forEach: $pod.volumes, if: $item.name == elasticsearch-data, then: true}, $item.volumeClaimTemplates]
        name: $item.name
        replicas: $item.count | 0
        labels:
          merge:
            - $own
            - {elasticsearch.k8s.elastic.co/cluster-name: $name, common.k8s.elastic.co/type: elasticsearch}
        selector: {matchLabels: $own}
        podName: ${name}-es-${item.name}-
        template:
          merge:
            - spec:
                containers:
                  - name: elasticsearch
                    image: $spec.image
                    resources: {unless: $sizes, requests: {memory: 2Gi}}
                topologySpreadConstraints:
                  - if: $item.zoneAwareness
                    maxSkew: 1
                    topologyKey: $zones
                    whenUnsatisfiable: DoNotSchedule
                    labelSelector: {matchLabels: $own}
            - $item.podTemplate
            - spec: {containers: [{name: elasticsearch, resources: $item.resources}]}
        claims:
          - $item.volumeClaimTemplates
          - unless: $data
            metadata: {name: elasticsearch-data}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
