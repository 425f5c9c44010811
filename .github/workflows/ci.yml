name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # The compatibility tests build the first release from its commit.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      # As root, the set-up installs system packages and the tests can make network namespaces.
      - run: sudo -H env "PATH=$PATH" CI=true bash .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # The move out of AppData is tested against the first release, built from its commit.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run test:windows

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libsecret-1-dev
      - run: npm ci
      - run: npm run build
      - name: Install, verify and remove with the built executable
        run: |
          dist/bin/qiongli install claude-code --yes
          dist/bin/qiongli verify claude-code
          dist/bin/qiongli remove claude-code --yes
      - name: Package, signed where the secrets are set
        run: |
          [ -n "$CSC_LINK" ] || unset CSC_LINK
          npm run package --ignore-scripts
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.CSC_LINK || '' }}
          CSC_KEY_PASSWORD: ${{ secrets.CSC_KEY_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WIN_CSC_LINK }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WIN_CSC_KEY_PASSWORD }}
      - uses: actions/upload-artifact@v4
        with:
          name: qiongli-${{ matrix.os }}
          path: release/Qiongli-*
          if-no-files-found: error
      - if: runner.os == 'macOS'
        run: npm run unit
      - name: Unit tests that need no file modes, symbolic links or shell scripts
        if: runner.os == 'Windows'
        run: npm run unit -- --exclude 'src-main/install/**' --exclude '**/{apply,undo,paths}.test.ts'
