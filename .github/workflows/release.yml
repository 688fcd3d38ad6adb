# Pushing a tag such as v1.2.0 publishes the site on GitHub Pages, and a release with a binary for each desktop.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: web/build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web
      # This copy is for other hosts, such as itch.io.
      - run: zip -r ../driftfire-web.zip .
        working-directory: dist/web
      - uses: actions/upload-artifact@v4
        with:
          name: driftfire-web
          path: dist/driftfire-web.zip

  desktop:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu on offer gives a binary that runs with the most versions of glibc.
          - { name: linux-x86_64, runner: ubuntu-22.04, program: driftfire, archive: tar.gz }
          - { name: windows-x86_64, runner: windows-2022, program: driftfire.exe, archive: zip }
          - { name: macos-arm64, runner: macos-15, program: driftfire, archive: tar.gz }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      PROGRAM: ${{ matrix.program }}
      ARCHIVE: driftfire-${{ matrix.name }}.${{ matrix.archive }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo build --release --locked
      - run: target/release/driftfire sim reference --games 100
      - name: Pack the program with its licences and manual
        run: |
          cp "target/release/$PROGRAM" .
          files=("$PROGRAM" README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs)
          case $ARCHIVE in
          *.zip) 7z a "$ARCHIVE" "${files[@]}" ;;
          *) tar -czf "$ARCHIVE" "${files[@]}" ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: driftfire-${{ matrix.name }}
          path: ${{ env.ARCHIVE }}

  publish:
    needs: [site, desktop]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: driftfire-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" driftfire-* --verify-tag --notes "CHANGELOG.md says what to know when you upgrade."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
      - id: pages
        uses: actions/deploy-pages@v4
