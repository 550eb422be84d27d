# Copy this to .github/workflows/das.yml in the repository of a collection, and set the two values
# under `env`. The first ten diagnostics of each level appear as annotations on their lines, and the
# log has them all.
name: das

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  DAS_REPOSITORY: https://example.org/das.git # where you get das from
  DAS_REVISION: "0000000000000000000000000000000000000000" # the commit to build

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ~/.cargo/bin/das
          key: das-${{ runner.os }}-${{ runner.arch }}-${{ env.DAS_REVISION }}
      - name: Install das
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$DAS_REPOSITORY" --rev "$DAS_REVISION" das-cli
      # Saved before the check, since `actions/cache` saves nothing when a job fails.
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/.cargo/bin/das
          key: ${{ steps.cache.outputs.cache-primary-key }}
      # This reads every .json file too. Name the collection's folder in place of `.`, or list
      # other files in `.ignore`.
      - name: Validate the games and prove the problems
        run: das check --format github .
