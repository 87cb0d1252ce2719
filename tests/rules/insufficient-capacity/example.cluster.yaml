apiVersion: v1
kind: Pod
metadata:
  name: busy-1
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests:
        cpu: '3'
  nodeName: worker-1
---
apiVersion: v1
kind: Pod
metadata:
  name: busy-2
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests:
        cpu: '3'
  nodeName: worker-2
---
apiVersion: v1
kind: Pod
metadata:
  name: busy-3
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests:
        cpu: '3'
  nodeName: worker-3
