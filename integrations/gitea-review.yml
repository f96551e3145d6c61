# .gitea/workflows/ascdrift.yml
# Needs the variable ASCDRIFT_URL and the secret ASCDRIFT_TOKEN, a bot account's access token.
name: ascdrift
on: pull_request
concurrency:
  group: ascdrift-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Review
        env:
          ASCDRIFT_URL: ${{ vars.ASCDRIFT_URL }}
          ASCDRIFT_TOKEN: ${{ secrets.ASCDRIFT_TOKEN }}
        run: |
          tool=$(mktemp -d)
          curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$tool"
          "$tool/bin/ascdrift" review
