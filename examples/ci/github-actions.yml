# Checks each pull request. `schedlint init --github` saves it as .github/workflows/schedlint.yml.
name: schedlint
on:
  pull_request:
  push:
    branches: [main]  # Pull requests share only the caches that this branch fills.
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
          base: ${{ github.event.pull_request.base.sha || 'HEAD' }}
          fail-on: error,unchecked
          comment: true
