# Builds the binaries, the wheels and the workbench. For a tag such as v1.2.0 it attaches them to a
# draft release, which a person then publishes.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old system, so that the binary runs with an old C library too.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Build the binary, and try it
        run: |
          rustup target add "$TARGET"
          cargo install --locked --path crates/cli --target "$TARGET" --root built
          built/bin/das check samples/games samples/problems
      - name: Pack it
        run: |
          mkdir dist "das-$TARGET"
          cp -R built/bin/* README.md LICENSE-* docs samples "das-$TARGET"
          cp ~/.cargo/registry/src/*/dejavu-*/assets/*/LICENSE "das-$TARGET/LICENSE-DEJAVU"
          # The wheel holds the same code and font, and takes the licences that lie beside its manifest.
          cp "das-$TARGET"/LICENSE-* crates/python
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/das-$TARGET.zip" "das-$TARGET"
          else
            tar -czf "dist/das-$TARGET.tar.gz" "das-$TARGET"
          fi
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --manifest-path crates/python/Cargo.toml --out wheels
      - run: cp wheels/*.whl dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  workbench:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: workbench
          path: web/dist/das.html

  draft:
    if: github.ref_type == 'tag'
    needs: [native, workbench]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum -- * > ../SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag dist/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
