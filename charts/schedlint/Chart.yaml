apiVersion: v2
name: schedlint
description: An admission webhook that tells whether workloads will get nodes
type: application
version: 0.1.0
appVersion: 0.1.0
