# .workflow/ascdrift-report.yml for Gitee Go, on a host group of your own that can clone the
# repository. The store and the page stay on that host. Needs the pipeline variables ASCDRIFT_URL
# and ASCDRIFT_TOKEN, a bot account's access token.
version: '1.0'
name: ascdrift-report
displayName: ascdrift-report
triggers:
  schedule:
    - cron: 0 0 8 ? * MON
stages:
  - name: report
    displayName: report
    steps:
      - step: shell@agent
        name: report
        displayName: report
        hostGroupID: YOUR-HOST-GROUP
        script: |
          set -e
          work=$(mktemp -d)
          trap 'rm -rf "$work"' EXIT
          curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$work"
          git clone --quiet git@gitee.com:OWNER/NAME.git "$work/NAME"
          "$work/bin/ascdrift" reconcile --root "$work/NAME" --store ~/ascdrift/store --output ~/ascdrift/report --backfill 12 --publish --forge gitee --repo OWNER/NAME --lang zh
