name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # The upgrade test builds the released commit.
          fetch-depth: 0
      # The oldest Node that we support, so that the launcher is tested too.
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: bash .ci/run
