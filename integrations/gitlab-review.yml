# For .gitlab-ci.yml. Needs the variables ASCDRIFT_URL and ASCDRIFT_TOKEN (masked, not protected):
# a project access token with the scope api. CI_JOB_TOKEN cannot comment.
ascdrift:
  image: buildpack-deps:bookworm-scm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: ascdrift-$CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: 0
  script:
    - |
      tool=$(mktemp -d)
      curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$tool"
      "$tool/bin/ascdrift" review
