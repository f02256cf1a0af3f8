# Pushing a tag such as v0.2.0 publishes the binaries and the container image.
# Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          # In an old container, since the binary needs a glibc at least as new as its builder's.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, container: "ubuntu:22.04" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, container: "ubuntu:22.04" }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          # With the C runtime inside, so that nothing else has to be installed.
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
      FOLDER: hitdice-${{ matrix.target }}
    steps:
      - name: Install what a runner has and a container lacks
        if: matrix.container
        run: |
          apt-get update
          apt-get install -y --no-install-recommends build-essential ca-certificates curl git
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo install --locked --path . --profile dist --target "$TARGET" --root installed
      - name: Try it
        run: |
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            test "$(installed/bin/hitdice --version)" = "hitdice ${GITHUB_REF_NAME#v}"
          fi
          echo '/hp damage 7' | installed/bin/hitdice play
          echo '/hp show' | installed/bin/hitdice play | grep 93/100
      - name: Pack it
        run: |
          mkdir "$FOLDER" archives
          cp -R installed/bin/* README.md LICENSE .env.example deploy docs "$FOLDER"
          cp src/chart/font/LICENSE "$FOLDER/LICENSE-font"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives

  image:
    needs: binary
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-linux-gnu"
          merge-multiple: true
      - name: Lay the binaries out as the Dockerfile's build stage does
        run: |
          for pair in x86_64:amd64 aarch64:arm64; do
            folder="hitdice-${pair%:*}-unknown-linux-gnu"
            tar -xzf "$folder.tar.gz"
            install -D "$folder/hitdice" "built/out/${pair#*:}/bin/hitdice"
          done
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - id: names
        uses: docker/metadata-action@v6
        with:
          images: ghcr.io/${{ github.repository }}
          tags: type=semver,pattern={{version}}
      - uses: docker/build-push-action@v7
        with:
          context: .
          build-contexts: build=built
          platforms: linux/amd64,linux/arm64
          push: ${{ github.event_name == 'push' }}
          tags: ${{ steps.names.outputs.tags }}
          labels: ${{ steps.names.outputs.labels }}

  publish:
    if: github.event_name == 'push'
    needs: [binary, image]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "{x86_64,aarch64}-*"
          merge-multiple: true
      - run: sha256sum hitdice-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes hitdice-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
