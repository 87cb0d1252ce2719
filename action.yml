name: schedlint
description: Checks that Kubernetes workloads will get nodes, and marks the line at fault.
inputs:
  paths:
    description: Files, folders, charts or kustomizations, one a line. By default, all that the repository deploys.
    default: ""
  snapshot:
    description: The cluster snapshot. By default, that of .schedlint.yaml.
    default: ""
  base:
    description: Report only what has changed since this git ref.
    default: ""
  fail-on:
    description: error, warning or unchecked; or several, with commas.
    default: error,unchecked
  pull:
    description: Whether to fetch remote charts and bases. They are cached between runs.
    default: "true"
  comment:
    description: Whether to post the report on the pull request, as well as in the job's summary.
    default: "false"
  sarif:
    description: A file to write a SARIF report to.
    default: ""
  install-only:
    description: Whether to only put schedlint on PATH, for later steps.
    default: "false"
  version:
    description: The release to download, such as v0.1.0. By default, the ref that the action is used at. Any other ref is built from source.
    default: ""
runs:
  using: composite
  steps:
    # The values of the github context change inside a nested action, so they are read first.
    - id: own
      shell: bash
      env:
        RELEASE: ${{ inputs.version || github.action_ref }}
        REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/scripts/github-action" describe'
    - id: binary
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/schedlint/bin
        key: schedlint-${{ runner.os }}-${{ runner.arch }}-${{ steps.own.outputs.source }}
    - id: charts
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/schedlint/cache
        key: schedlint-charts-${{ runner.os }}-${{ github.sha }}
        restore-keys: schedlint-charts-${{ runner.os }}-
    - shell: bash
      # Inputs travel as variables, so that none is read as shell code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SNAPSHOT: ${{ inputs.snapshot }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_PULL: ${{ inputs.pull }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_INSTALL_ONLY: ${{ inputs.install-only }}
        RELEASE: ${{ steps.own.outputs.release }}
        REPOSITORY: ${{ steps.own.outputs.repository }}
      run: '"$GITHUB_ACTION_PATH/scripts/github-action"'
    # A run that rejects must fill the caches too, which actions/cache alone would not.
    - if: ${{ !cancelled() && steps.binary.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/schedlint/bin
        key: ${{ steps.binary.outputs.cache-primary-key }}
    - if: ${{ !cancelled() && steps.charts.outputs.cache-hit != 'true' && inputs.install-only != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/schedlint/cache
        key: ${{ steps.charts.outputs.cache-primary-key }}
    - if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: '"$GITHUB_ACTION_PATH/scripts/github-action" comment'
