# .gitcode/workflows/ascdrift-report.yml, with reconcile-to-branch copied to ci/.
# Needs the variable ASCDRIFT_URL and the secret ASCDRIFT_TOKEN, which may push and write issues.
name: ascdrift-report
on:
  schedule:
    - cron: '0 0 * * 1'
  workflow_dispatch:
jobs:
  report:
    name: report
    runs-on: [self-hosted, arch=x64]
    steps:
      - name: Checkout
        uses: checkout
        with:
          fetch-depth: 0
          token: ${{ secrets.ASCDRIFT_TOKEN }}
      - name: Reconcile
        env:
          ASCDRIFT_URL: ${{ vars.ASCDRIFT_URL }}
          ASCDRIFT_TOKEN: ${{ secrets.ASCDRIFT_TOKEN }}
        run: |
          tool=$(mktemp -d)
          curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$tool"
          PATH="$tool/bin:$PATH" ci/reconcile-to-branch --output report --backfill 12 --publish --lang zh
      - name: Keep the page
        uses: upload-artifact
        with:
          name: ascdrift-report
          path: report
