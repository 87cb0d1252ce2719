passingTaints:
- gpu
