name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The oldest Node that is supported. The scripts run on the one in devDependencies.
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: npm install --global npm@11
      - run: .ci/run

  # Most tests script their workers and remotes in sh, so Windows runs those that do not.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            tests: --project unit
          - os: windows-latest
            tests: --project unit test/unit/domain test/unit/programs test/unit/store test/unit/platforms
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    # Neither has been seen to pass yet, so neither holds up a release.
    continue-on-error: true
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - if: runner.os == 'macOS'
        run: brew install git-lfs git-crypt
      - run: npm ci
      - run: npm run typecheck
      - run: npx vitest run ${{ matrix.tests }}
