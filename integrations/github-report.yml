# .github/workflows/ascdrift-report.yml, with reconcile-to-branch copied to ci/.
# Needs the variable ASCDRIFT_URL.
name: ascdrift-report
on:
  schedule:
    - cron: '0 0 * * 1'
  workflow_dispatch:
permissions:
  contents: write
  issues: write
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
          ASCDRIFT_TOKEN: ${{ github.token }}
        run: |
          tool=$(mktemp -d)
          curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$tool"
          PATH="$tool/bin:$PATH" ci/reconcile-to-branch --output report --backfill 12 --publish
      - uses: actions/upload-artifact@v4
        with:
          name: ascdrift-report
          path: report
