# Takes a new snapshot each week, and opens a pull request that says what the new cluster breaks.
#
# 1. Apply snapshot-rbac.yaml to the cluster. It lets one account list what a snapshot holds.
# 2. Save a kubeconfig for that account as the secret SCHEDLINT_KUBECONFIG. Or replace the step
#    that writes it with your cloud's login, and bind the role to that identity.
# 3. In the repository's settings, allow GitHub Actions to create pull requests.
name: schedlint snapshot
on:
  schedule: [{cron: "17 4 * * 1"}]
  workflow_dispatch:
permissions:
  contents: write
  pull-requests: write

jobs:
  refresh:
    runs-on: ubuntu-24.04
    env:
      SNAPSHOT: .schedlint/snapshot.json
      BRANCH: schedlint-snapshot
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/schedlint@main
        with:
          install-only: true
      - name: Take the snapshot
        env:
          KUBECONFIG_TEXT: ${{ secrets.SCHEDLINT_KUBECONFIG }}
        run: |
          (umask 077 && printenv KUBECONFIG_TEXT > "$RUNNER_TEMP/kubeconfig")
          trap 'rm "$RUNNER_TEMP/kubeconfig"' EXIT
          schedlint snapshot --kubeconfig "$RUNNER_TEMP/kubeconfig" > "$SNAPSHOT"
      # A pull request that a workflow opens starts no other workflow, so it is checked here.
      - name: Say what it breaks
        run: schedlint lint --pull --base HEAD -o "markdown=$RUNNER_TEMP/report.md" || [ $? = 1 ]
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git diff --quiet -- "$SNAPSHOT" && exit
          git -c user.name=schedlint -c user.email=schedlint@users.noreply.github.com commit -m "Refresh the snapshot" -- "$SNAPSHOT"
          git push --force origin "HEAD:refs/heads/$BRANCH"
          if [ "$(gh pr list --head "$BRANCH" --json number --jq length)" = 0 ]; then
            gh pr create --head "$BRANCH" --title "Refresh the snapshot" --body-file "$RUNNER_TEMP/report.md"
          else
            gh pr edit "$BRANCH" --body-file "$RUNNER_TEMP/report.md"
          fi
