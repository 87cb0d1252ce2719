maxSnapshotAgeDays: 7
