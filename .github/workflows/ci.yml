name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: .ci/run

  # The scene of .ci/cross, which macOS and Windows must run to the same hashes.
  reference:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    outputs:
      hashes: ${{ steps.scene.outputs.hashes }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - id: scene
        run: |
          hashes=$(.github/scene-hashes)
          echo "hashes=$hashes" >>"$GITHUB_OUTPUT"

  desktop:
    needs: reference
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        build: [cmake, cc]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      BOX2D_BUILD: ${{ matrix.build }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo test --locked -p box2d
      - run: cargo test --locked -p box2d --features double-precision
      - run: diff <(.github/scene-hashes) <(echo "${{ needs.reference.outputs.hashes }}")

  mobile:
    runs-on: macos-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: rustup target add aarch64-apple-ios aarch64-linux-android
      - run: cargo build --locked -p cross-scene --target aarch64-apple-ios
        env:
          IPHONEOS_DEPLOYMENT_TARGET: "13.0"
      - name: Build for Android
        run: |
          tools=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/darwin-x86_64/bin
          export CC_aarch64_linux_android=$tools/aarch64-linux-android24-clang AR_aarch64_linux_android=$tools/llvm-ar
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$CC_aarch64_linux_android
          cargo build --locked -p cross-scene --target aarch64-linux-android
