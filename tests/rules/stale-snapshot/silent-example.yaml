# schedlint audit --config fires-old.config.yaml --snapshot
# The policy has `maxSnapshotAgeDays: 7`, and this is the head of a snapshot. A new snapshot has a new date.
schedlint:
  version: 2
  taken: '2999-01-01'
apiVersion: v1
kind: List
items: []
