name: schedlint
description: Checks that Kubernetes workloads will get nodes, and marks the line at fault.
inputs:
  paths:
    description: Files, folders, charts or kustomizations, one a line. By default, those of .schedlint.yaml.
    default: ""
  snapshot:
    description: The cluster snapshot.
    default: ""
  base:
    description: Report only what has changed since this git ref.
    default: ""
  fail-on:
    description: error, warning or unchecked; or several, with commas.
    default: error
  sarif:
    description: A file to write a SARIF report to.
    default: ""
  version:
    description: The release to download, such as v0.1.0. By default, the tag that the action is used at.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      # Inputs travel as variables, so that none is read as shell code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SNAPSHOT: ${{ inputs.snapshot }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF: ${{ inputs.sarif }}
        RELEASE: ${{ inputs.version || github.action_ref }}
        REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/scripts/github-action"'
