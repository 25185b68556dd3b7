name: CI

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
      # Each new Rust brings new warnings, which must not block a release.
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - run: .ci/run

  minimum-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: scripts/check-minimum-rust

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked

  # In the repository's settings, Pages must have GitHub Actions as its source, and the
  # github-pages environment must allow tags.
  site:
    if: github.ref_type == 'tag'
    needs: [lint, minimum-rust, test]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    outputs:
      address: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - run: scripts/web
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web
      - id: deploy
        uses: actions/deploy-pages@v5

  # If the site could not be published, what the packages share ends with a command, not a link.
  package:
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.site.result != 'skipped' }}
    needs: [site]
    strategy:
      matrix:
        os: [macos-15-intel, macos-latest, windows-latest, windows-11-arm]
        # Linux builds run in an old Ubuntu, so that the binary asks for an old C library.
        include:
          - { os: ubuntu-24.04, container: "buildpack-deps:22.04" }
          - { os: ubuntu-24.04-arm, container: "buildpack-deps:22.04" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        uses: dtolnay/rust-toolchain@stable
      - run: scripts/package
        env:
          SLIDEBLUR_SITE: ${{ needs.site.outputs.address }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/dist/*

  package-python:
    if: github.ref_type == 'tag'
    needs: [lint, minimum-rust, test]
    strategy:
      matrix:
        os: [macos-15-intel, macos-latest, windows-latest]
        include:
          - { os: ubuntu-24.04, container: "python:3.12-bullseye" }
          - { os: ubuntu-24.04-arm, container: "python:3.12-bullseye" }
    runs-on: ${{ matrix.os }}
    # A wheel needs a C library at least as new as the one that it was built with.
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        uses: dtolnay/rust-toolchain@stable
      - run: scripts/package-python
      - uses: actions/upload-artifact@v6
        with:
          name: python-${{ matrix.os }}
          path: target/dist/*.whl

  package-js:
    if: github.ref_type == 'tag'
    needs: [lint, minimum-rust, test]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package-js
      - uses: actions/upload-artifact@v6
        with:
          name: js
          path: target/dist/*.tgz

  release:
    if: ${{ !cancelled() && needs.package.result == 'success' && !contains(needs.*.result, 'failure') }}
    needs: [package, package-python, package-js]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: "!github-pages"
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
