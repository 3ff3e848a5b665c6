#!/usr/bin/env bash
# Recording, replaying and reloading as a user meets them. It needs a display.
# Usage: replay_test.sh PATH-OF-TECS
set -uo pipefail

tecs=$(realpath "$1")
games=$(realpath "$(dirname "$0")/games")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$games"/* "$scratch"
cd "$scratch" || exit 1
export XDG_DATA_HOME=$scratch/data

# expect CODE TEXT WORD... runs `tecs run`, which must exit with CODE and print TEXT.
expect() {
    local code=0 output
    output=$("$tecs" run "${@:3}" 2>&1) || code=$?
    if [[ $code != "$1" || $output != *"$2"* ]]; then
        printf 'tecs run %s exited with %s; expected %s and "%s". It printed:\n%s\n' \
            "${*:3}" "$code" "$1" "$2" "$output"
        exit 1
    fi
}

# Each replay starts from a copy of the real saves, and changes only that.
cat >saver.lua <<'END'
local files = tecs.io.files
local path = files.writablePath("slots/count")
files.createDirectory(files.writablePath("slots"))
files.append(path, "+")
print("count " .. files.read(path) .. ".")
return tecs.newApplication({})
END
expect 0 "count +." saver.lua --headless --record saving
expect 0 "count ++." saver.lua --headless --replay saving
copy=$(find data -name '*.replay')
mv "$copy" linked && ln -s "$PWD/linked" "$copy"
expect 0 "count ++." saver.lua --headless --replay saving
[[ -f linked/slots/count ]] || exit 1
expect 0 "count ++." saver.lua --headless

# A minute. Only the recorded run has a player, and it takes its seed from the process.
expect 0 "recorded 3600 frames" bouncing.lua --headless --frames 3600 --record "größe 1" -- play
expect 0 "replayed 3600 frames with every hash equal" bouncing.lua --headless --replay "größe 1"
expect 0 "replayed 3600 frames" bouncing.lua --headless --debug --replay "größe 1"
expect 1 "frame 1234 differs" bouncing.lua --headless --replay "größe 1" -- nudge 1234
expect 1 "frame 7 differs" bouncing.lua --headless --replay "größe 1" -- quit 7

# In a window dt is the clock's, and the size is not the game's default.
expect 0 "recorded 40 frames" bouncing.lua --width 96 --height 80 --frames 40 --record real -- play
expect 0 "replayed 40 frames" bouncing.lua --replay real
expect 0 "replayed 40 frames" bouncing.lua --replay real --offscreen
expect 0 "replayed 40 frames" bouncing.lua --replay real --headless

# The process dies in frame 50, whose input is on disk already.
expect 3 "" bouncing.lua --headless --frames 99 --record cut -- die 50
expect 0 "replayed 50 frames" bouncing.lua --headless --replay cut
expect 3 "is cut off" bouncing.lua --headless --replay cut -- die 50
expect 1 "stopped because the game crashed" bouncing.lua --headless --frames 99 --record bug -- fail 9
expect 1 "planted error" bouncing.lua --headless --debug --replay bug -- fail 9

printf 'damage' | dd of=real bs=1 seek=500 conv=notrunc status=none
expect 1 "real: the recording is damaged at byte" bouncing.lua --headless --replay real
expect 1 "not a Tecs recording" bouncing.lua --headless --replay bouncing.lua
expect 1 "cannot record to 'no/folder'" bouncing.lua --headless --record no/folder
expect 2 "not both" bouncing.lua --record one --replay other

for mode in --headless --width=64; do
    cp "$games/edited.lua" .
    expect 0 "every edit was seen" edited.lua "$mode" --watch --frames 200
done

export TECS_MCP_TOKEN=a-token-for-the-rewind-test
expect 0 "recorded" bouncing.lua --headless --frames 200 --record short -- play
: >served
"$tecs" run bouncing.lua --headless --debug --mcp-port 0 --replay short >served 2>&1 &
game=$!
trap 'kill "$game"; wait; rm -rf "$scratch"' EXIT
until [[ $(<served) =~ 127\.0\.0\.1:([0-9]+)/ ]]; do
    kill -0 "$game" || exit 1
    sleep 0.05
done
expect 0 "rewound" rewinder.lua -- "${BASH_REMATCH[1]}"
