# Checks each pull request. `schedlint init --github` saves it as .github/workflows/schedlint.yml.
name: schedlint
on: pull_request
permissions:
  contents: read
  pull-requests: write  # For the comment.

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/schedlint@main
        with:
          base: origin/${{ github.base_ref }}
          fail-on: error,unchecked
          comment: true
