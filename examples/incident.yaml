# More of the example cluster, for the on-call guide. A pod of `checkout` is Pending, because `reports` has the room.
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout, namespace: shop}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 1}}
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      nodeSelector: {example.com/pool: general}
      containers: [{name: app, image: example.com/shop/checkout:1.0, resources: {requests: {cpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-58c7-b4kzn
  namespace: shop
  labels: {app: checkout, pod-template-hash: 58c7}
  ownerReferences: [{kind: ReplicaSet, name: checkout-58c7, controller: true}]
spec:
  nodeName: general-a1
  nodeSelector: {example.com/pool: general}
  containers: [{name: app, image: example.com/shop/checkout:1.0, resources: {requests: {cpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-58c7-q8rtw
  namespace: shop
  labels: {app: checkout, pod-template-hash: 58c7}
  ownerReferences: [{kind: ReplicaSet, name: checkout-58c7, controller: true}]
spec:
  nodeSelector: {example.com/pool: general}
  containers: [{name: app, image: example.com/shop/checkout:1.0, resources: {requests: {cpu: 2}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports, namespace: shop}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 1}}
  selector: {matchLabels: {app: reports}}
  template:
    metadata: {labels: {app: reports}}
    spec:
      nodeSelector: {example.com/pool: general}
      containers: [{name: app, image: example.com/shop/reports:1.0, resources: {requests: {cpu: 1800m}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: reports-58c7-d2hvl
  namespace: shop
  labels: {app: reports, pod-template-hash: 58c7}
  ownerReferences: [{kind: ReplicaSet, name: reports-58c7, controller: true}]
spec:
  nodeName: general-b1
  nodeSelector: {example.com/pool: general}
  containers: [{name: app, image: example.com/shop/reports:1.0, resources: {requests: {cpu: 1800m}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: reports-58c7-x6mpc
  namespace: shop
  labels: {app: reports, pod-template-hash: 58c7}
  ownerReferences: [{kind: ReplicaSet, name: reports-58c7, controller: true}]
spec:
  nodeName: general-c1
  nodeSelector: {example.com/pool: general}
  containers: [{name: app, image: example.com/shop/reports:1.0, resources: {requests: {cpu: 1800m}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: checkout, namespace: shop}
spec: {minAvailable: 1, selector: {matchLabels: {app: checkout}}}
