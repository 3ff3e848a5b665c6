#!/bin/sh
# `tecs view` draws each map as Tiled does. Usage: view_test.sh PATH-OF-TECS PATH-OF-COMPARE
#
# Each reference is from Tiled 1.8: tmxrasterizer maps/NAME.tmx references/NAME.png
set -eu

tecs=$1
compare=$2
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for map in "$here"/maps/*.tmx; do
    "$tecs" view "$map" --offscreen --screenshot "$scratch/out.png"
    "$compare" "$scratch/out.png" "$here/references/$(basename "$map" .tmx).png" 99
done

# exits CODE TEXT WORD... runs `tecs view`, which must print that text.
exits() {
    expected=$1
    text=$2
    shift 2
    code=0
    "$tecs" view "$@" >"$scratch/output" 2>&1 || code=$?
    if [ "$code" != "$expected" ] || ! grep -q -e "$text" "$scratch/output"; then
        echo "tecs view $* exited with $code and printed: $(cat "$scratch/output")"
        exit 1
    fi
}

exits 0 'a sprite sheet' --help
exits 2 'give a file'
exits 2 'notes.txt' notes.txt
exits 1 'gone.tmx' gone.tmx --offscreen

cp "$here/maps/tall.png" "$scratch"
cat >"$scratch/tall.json" <<'END'
{"frames": [{"frame": {"x": 0, "y": 0, "w": 12, "h": 18}, "duration": 100},
            {"frame": {"x": 12, "y": 0, "w": 12, "h": 18}, "duration": 100}],
 "meta": {"image": "tall.png", "size": {"w": 24, "h": 18},
          "frameTags": [{"name": "walk", "from": 0, "to": 1}]}}
END
"$tecs" view "$scratch/tall.json" --offscreen --screenshot "$scratch/first.png"
"$tecs" view "$scratch/tall.json" --offscreen --frames 9 --screenshot "$scratch/later.png"
"$compare" "$scratch/first.png" "$scratch/later.png" 70
if "$compare" "$scratch/first.png" "$scratch/later.png" 95 2>/dev/null; then
    echo "the sheet does not play"
    exit 1
fi
