featureGates: {GenericWorkload: true}
