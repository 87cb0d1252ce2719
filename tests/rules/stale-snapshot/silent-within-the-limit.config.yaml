maxSnapshotAgeDays: 100000
