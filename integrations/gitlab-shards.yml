# For .gitlab-ci.yml: audits a large repository on four runners. Set ASCDRIFT_URL to the tarball.
.ascdrift:
  image: buildpack-deps:bookworm-scm
  before_script:
    - mkdir -p /tmp/ascdrift
    - curl -fsSL "$ASCDRIFT_URL" | tar -xz -C /tmp/ascdrift --strip-components=1
    - export PATH="/tmp/ascdrift/bin:$PATH"

ascdrift-shard:
  extends: .ascdrift
  parallel: 4
  # GitLab caches only the project's folder, where a change could commit results of its own.
  # So this runs on the default branch alone.
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    ASCDRIFT_CACHE: $CI_PROJECT_DIR/.ascdrift-cache
  cache:
    key: ascdrift-$CI_NODE_INDEX
    paths: [.ascdrift-cache]
  script:
    - ascdrift check --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --fail-on never
      --format json --output "shards/$CI_NODE_INDEX.json"
  artifacts:
    paths: [shards]

ascdrift:
  extends: .ascdrift
  needs: [ascdrift-shard]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - ascdrift merge shards/*.json --fail-on never --output report.json
    - ascdrift merge shards/*.json --format concise
  artifacts:
    when: always
    paths: [report.json]
