# Set the variable SCHEDLINT_URL to the address of schedlint's Linux archive, which `scripts/package` makes.
# For a comment on each merge request, also set SCHEDLINT_TOKEN to a project access token with the `api` scope.
# The rules start merge request pipelines, so give your other jobs a rule for those too.
schedlint:
  stage: test  # Or another of your `stages`.
  image: alpine:3.22
  variables:
    GIT_DEPTH: 0
    SCHEDLINT_CACHE_DIR: $CI_PROJECT_DIR/.schedlint-cache
  cache:
    key: schedlint
    paths: [.schedlint-cache]
    when: always
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - apk add --no-cache curl git helm kustomize tar
    - curl -fsSL "$SCHEDLINT_URL" | tar -xz -C /usr/local --strip-components=1
  script:
    # GitLab compares a merge request's quality report with the target branch's, so both list every finding.
    - schedlint lint --pull -o gitlab=quality.json || [ $? = 1 ]
    # Only what a merge request makes worse, or leaves unjudged, fails the job.
    - schedlint lint --pull --base "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}" --fail-on error,unchecked -o junit=junit.xml -o markdown=schedlint.md
  after_script:
    - |
      if [ -n "$SCHEDLINT_TOKEN" ] && [ -n "$CI_MERGE_REQUEST_IID" ]; then
        curl -fsS -o /dev/null -H "PRIVATE-TOKEN: $SCHEDLINT_TOKEN" --data-urlencode body@schedlint.md \
          "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
      fi
  artifacts:
    when: always
    expose_as: schedlint report
    paths: [schedlint.md]
    reports:
      codequality: quality.json
      junit: junit.xml
