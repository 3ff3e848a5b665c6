#!/bin/sh
# usage: run.sh TECS [FOLDER]
# Checks the debug server with real clients: the official MCP SDK, and Chromium on the inspector.
# It needs node, npm and chromium on PATH. Screenshots go to FOLDER.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
packages="$here/../../../.deps/clients"
if [ ! -d "$packages/node_modules/playwright-core" ]; then
    echo "installing the MCP SDK and playwright-core into .deps/clients"
    mkdir -p "$packages"
    npm install --prefix "$packages" --no-package-lock --no-audit --no-fund --ignore-scripts \
        @modelcontextprotocol/sdk@1.32.3 @modelcontextprotocol/client@2.6.0 playwright-core@1.64.1
fi
TECS=$(realpath "$1") PACKAGES="$packages" PICTURES="${2:-}" \
    node --test --test-concurrency=1 "$here/sdk.mjs" "$here/inspector.mjs"
