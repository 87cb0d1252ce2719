version: 1
snapshot: clusters/staging.json
baseline: baseline.json
maxSnapshotAgeDays: 7
customWorkloads:
  - {group: example.com, kind: Proxy, resource: proxies, template: spec.pod, replicas: spec.size, selector: spec.selector}
targets:
  - name: prod
    chart: charts/shop
    release: shop
    values: [prod.yaml]
    set: [replicas=3]
    namespace: shop
    snapshot: [clusters/prod.json]
    nodePools: [{name: general}]
  - {name: staging, paths: [deploy]}
