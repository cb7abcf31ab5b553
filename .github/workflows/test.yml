name: Test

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
        os: [ubuntu-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v4
        with:
          node-version: "24"
      # A test skips where its outside program is missing.
      - name: Install outside programs on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq fish kitty libgl1-mesa-dri nano screen tmux vim xdotool xfonts-base xterm xvfb zsh
      - name: Install outside programs on macOS
        if: runner.os == 'macOS'
        run: brew install fish tmux
      - run: ./dev test --thorough
