# .workflow/ascdrift.yml for Gitee Go, on a host group of your own that can clone the repository.
# Needs the pipeline variables ASCDRIFT_URL and ASCDRIFT_TOKEN, a bot account's access token.
version: '1.0'
name: ascdrift
displayName: ascdrift
triggers:
  pr:
    branches:
      prefix: ['']
stages:
  - name: review
    displayName: review
    steps:
      - step: shell@agent
        name: review
        displayName: review
        hostGroupID: YOUR-HOST-GROUP
        script: |
          set -e
          work=$(mktemp -d)
          trap 'rm -rf "$work"' EXIT
          curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$work"
          git clone --quiet git@gitee.com:OWNER/NAME.git "$work/clone"
          git -C "$work/clone" fetch --quiet origin "pull/$GITEE_PULL_ID/head"
          "$work/bin/ascdrift" review --root "$work/clone" --forge gitee --repo OWNER/NAME --number "$GITEE_PULL_ID" --lang zh
