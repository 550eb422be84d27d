# Runs the README's two commands on each system that gets a ready binary.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      # The tests compare bytes, so line endings must stay as they are committed.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo run -q -- check samples/games samples/problems
      - run: cargo test --workspace
