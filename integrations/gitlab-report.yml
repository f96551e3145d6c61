# For .gitlab-ci.yml, with reconcile-to-branch copied to ci/, and a pipeline schedule. Needs the
# variables ASCDRIFT_URL and ASCDRIFT_TOKEN: a project access token with the scope api.
ascdrift-report:
  image: buildpack-deps:bookworm-scm
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  variables:
    GIT_DEPTH: 0
  script:
    - |
      tool=$(mktemp -d)
      curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$tool"
      git remote set-url --push origin "$CI_PROJECT_URL.git"
      git config credential.helper '!f() { echo username=bot; echo "password=$ASCDRIFT_TOKEN"; }; f'
      PATH="$tool/bin:$PATH" ci/reconcile-to-branch --output report --backfill 12 --publish
  artifacts:
    paths: [report]
