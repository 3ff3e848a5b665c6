#!/usr/bin/env bash
# compare-with-browser.sh [COUNT [FIRST_SEED [OUTPUT]]]
# Lays out random style trees here and in headless Chromium, and counts those that agree.
# OUTPUT keeps the browser's boxes. Needs `./dev build`, and `chromium` on the PATH or in CHROMIUM.
set -euo pipefail

count=${1:-2000}
first=${2:-1}
root=$(cd "$(dirname "$0")/../.." && pwd)
cmake --build "$root/build/release" --target ui_oracle >/dev/null
oracle=$root/build/release/bin/ui_oracle

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync "--user-data-dir=$scratch/profile")
if [[ $EUID -eq 0 ]]; then
    flags+=(--no-sandbox)
fi

"$oracle" page "$first" "$count" >"$scratch/page.html"
"${CHROMIUM:-chromium}" "${flags[@]}" --dump-dom "file://$scratch/page.html" \
    >"$scratch/dom" 2>"$scratch/log" || {
    cat "$scratch/log" >&2
    exit 2
}
sed -n 's/^\(.*<pre>\)\?@//p' "$scratch/dom" >"$scratch/boxes"
if [[ $# -ge 3 ]]; then
    cp "$scratch/boxes" "$3"
fi
"$oracle" check "$first" "$count" <"$scratch/boxes"
