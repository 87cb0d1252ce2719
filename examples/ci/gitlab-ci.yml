# Set SCHEDLINT_DEB to the address of a release's .deb.
schedlint:
  image: debian:12-slim
  variables:
    GIT_DEPTH: 0
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - apt-get update && apt-get install -y ca-certificates curl git
    - curl -fsSL -o /tmp/schedlint.deb "$SCHEDLINT_DEB" && apt-get install -y /tmp/schedlint.deb
  script:
    - schedlint lint --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" -o gitlab=quality.json -o junit=junit.xml
  artifacts:
    when: always
    reports:
      codequality: quality.json
      junit: junit.xml
