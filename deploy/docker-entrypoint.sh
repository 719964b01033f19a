#!/bin/sh
# The ewankb-server command of the image. The flags are those in src/cli/relaunch.ts.
exec deno run -A --no-prompt --unstable-worker-options --unstable-no-legacy-abort \
  --v8-flags=--no-memory-pool-share-memory-on-teardown,--heap-growing-percent=60,--max-semi-space-size=8,--no-allocation-site-pretenuring --no-config \
  /usr/local/lib/ewankb-server.js --runtime-ready "$@"
