name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: linux-x64 }
          - os: macos-latest
            target: macos-arm64
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: windows-latest
            target: windows-x64
            chrome: C:\Program Files\Google\Chrome\Application\chrome.exe
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os == 'macOS'
        run: brew install nginx
      - if: runner.os != 'Linux'
        run: deno task test
        env:
          CHROMIUM: ${{ matrix.chrome }}
      - run: deno task compile ${{ matrix.target }}
      - run: deno task smoke dist/ewankb-server-${{ matrix.target }}*
      - name: End-to-end tests against the binary
        if: runner.os == 'Linux'
        run: EWANKB_CMD="$PWD/dist/ewankb-server-linux-x64" deno task test tests/access tests/cli tests/mcp tests/server

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: docker build -t ewankb-server .
      - name: With no token, only the commands inside get an answer
        run: |
          docker run -d --name closed -v "$PWD/example:/data:ro" -p 127.0.0.1:8080:8080 ewankb-server --port 8080
          curl --fail --retry 30 --retry-delay 1 --retry-all-errors http://127.0.0.1:8080/ready
          test "$(curl -s -o /dev/null -w '%{http_code}' http://127.0.0.1:8080/kbs)" = 403
          docker exec closed ewankb-server status
          docker exec closed ewankb-server ask order
      - name: With a token, so does whoever sends it
        run: |
          export EWANKB_TOKEN=$(openssl rand -hex 16)
          docker run -d -v "$PWD/example:/data:ro" -p 127.0.0.1:22902:22902 -e EWANKB_TOKEN ewankb-server
          curl --fail --retry 30 --retry-delay 1 --retry-all-errors -H "Authorization: Bearer $EWANKB_TOKEN" \
            "http://127.0.0.1:22902/ask?text=order"
