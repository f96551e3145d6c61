# .gitea/workflows/ascdrift-report.yml, with reconcile-to-branch copied to ci/.
# Needs the variable ASCDRIFT_URL and the secret ASCDRIFT_TOKEN, a bot account's access token.
name: ascdrift-report
on:
  schedule:
    - cron: '0 0 * * 1'
  workflow_dispatch:
jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Reconcile
        env:
          ASCDRIFT_URL: ${{ vars.ASCDRIFT_URL }}
          ASCDRIFT_TOKEN: ${{ secrets.ASCDRIFT_TOKEN }}
        run: |
          tool=$(mktemp -d)
          curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$tool"
          PATH="$tool/bin:$PATH" ci/reconcile-to-branch --output report --backfill 12 --publish
      - uses: actions/upload-artifact@v3
        with:
          name: ascdrift-report
          path: report
