#!/bin/sh
# Imports a textured model, and checks that `tecs view` draws the copy as it does the original.
set -eu
tecs=$1
model=$2
compare=$(dirname "$0")/compare_pictures.lua
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

"$tecs" import "$model" "$folder/first.glb"
"$tecs" import "$model" "$folder/second.glb"
cmp "$folder/first.glb" "$folder/second.glb"
if "$tecs" import "$folder/first.glb" "$folder/./first.glb" 2>/dev/null; then
    echo "a model was replaced by its copy" >&2
    exit 1
fi

"$tecs" import "$model" "$folder/the cöpy.gltf"
"$tecs" view "$model" --offscreen --width 200 --height 150 --screenshot "$folder/original.png"
"$tecs" view "$folder/the cöpy.gltf" --offscreen --width 200 --height 150 \
    --screenshot "$folder/copy.png"
"$tecs" run "$compare" -- "$folder/original.png" "$folder/copy.png"
