# .github/workflows/ascdrift-shards.yml: audits a large repository on four runners.
# Set the variable ASCDRIFT_URL to the tarball.
name: ascdrift-shards
on: push
permissions:
  contents: read
env:
  ASCDRIFT_URL: ${{ vars.ASCDRIFT_URL }}
jobs:
  shard:
    runs-on: ubuntu-22.04
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ascdrift
          key: ascdrift-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: ascdrift-${{ matrix.shard }}-
      - run: curl -fsSL "$ASCDRIFT_URL" | tar -xz -C "$RUNNER_TEMP" --strip-components=1
      - run: >
          "$RUNNER_TEMP/bin/ascdrift" check --shard ${{ matrix.shard }}/4 --fail-on never
          --format json --output shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
  merge:
    needs: shard
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: curl -fsSL "$ASCDRIFT_URL" | tar -xz -C "$RUNNER_TEMP" --strip-components=1
      - run: |
          "$RUNNER_TEMP/bin/ascdrift" merge shard-*.json --format concise
