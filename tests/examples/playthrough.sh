#!/bin/sh
# Records the scripted player's way through Lantern, then replays that in the game alone.
# usage: playthrough.sh TECS GAME_FOLDER [RECORDING]
set -eu

tecs=$1
game=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
recording=${3:-$scratch/playthrough.rec}

# A recording does not hold the files that a game reads, so each run starts with no saved game.
run() {
    name=$1
    shift
    status=0
    XDG_DATA_HOME=$scratch/$name SDL_AUDIO_DRIVER=dummy "$tecs" run "$@" --headless \
        >"$scratch/$name.log" 2>&1 || status=$?
    cat "$scratch/$name.log"
    [ "$status" -eq 0 ]
    for line in "lantern: saved" "lantern: loaded" "lantern: dawn"; do
        grep -q "$line" "$scratch/$name.log"
    done
    if grep -Eq '^(WARNING|ERROR)' "$scratch/$name.log"; then
        exit 1
    fi
}

run record "$game/tests/playthrough.lua" --frames 10000 --record "$recording"
run replay "$game" --replay "$recording"
grep -q "every hash equal" "$scratch/replay.log"

# The replay saved into a copy of the writable folder, and left the real one as it was.
[ "$(find "$scratch/replay" -type f -path '*.replay/*' | wc -l)" -gt 0 ]
[ "$(find "$scratch/replay" -type f ! -path '*.replay/*' | wc -l)" -eq 0 ]
