featureGates: {NodeDeclaredFeatures: true}
