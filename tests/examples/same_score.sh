#!/bin/sh
# The C and Lua versions of the game, left alone for half a minute, must reach the same score.
# usage: same_score.sh C_PROGRAM TECS LUA_FOLDER
set -eu

in_c=$("$1" --headless --frames 1800)
in_lua=$("$2" run "$3" --headless --frames 1800)
echo "C: $in_c; Lua: $in_lua"
[ "$in_c" = "$in_lua" ]
[ "${in_c#best score: }" -gt 0 ]
