# .gitcode/workflows/ascdrift.yml
# Needs the variable ASCDRIFT_URL and the secret ASCDRIFT_TOKEN, a bot account's access token.
name: ascdrift
on:
  pull_request:
    branches: ['*']
  # As CANN's pipelines do, it also starts on a comment.
  pull_request_comment:
    types: [created]
    branches: ['*']
    comments: ['^/(compile|ascdrift)']
jobs:
  review:
    name: review
    runs-on: [self-hosted, arch=x64]
    steps:
      - name: Checkout
        uses: checkout
        with:
          ref: ${{ atomgit.event.pull_request.merge_commit_sha || atomgit.sha }}
          fetch-depth: 0
      - name: Review
        env:
          ASCDRIFT_URL: ${{ vars.ASCDRIFT_URL }}
          ASCDRIFT_TOKEN: ${{ secrets.ASCDRIFT_TOKEN }}
        run: |
          tool=$(mktemp -d)
          curl -fsSL "$ASCDRIFT_URL" | tar -xz --strip-components=1 -C "$tool"
          "$tool/bin/ascdrift" review --lang zh
