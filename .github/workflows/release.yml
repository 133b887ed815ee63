name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - if: runner.os == 'macOS'
        run: brew install libomp
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install nsis --yes
          Add-Content $env:GITHUB_PATH "C:\Program Files (x86)\NSIS"
      - name: Build and smoke-test
        run: python installers/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/Pitchload-*
          if-no-files-found: error
