#!/usr/bin/env bash
# Runs a command on a display of its own, with a window manager.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    unset WAYLAND_DISPLAY
    # Keeps the tests away from the real desktop, and from starting a message bus of their own.
    export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:
    exec xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24 -noreset' "$0" --inside "$@"
fi
shift

scratch=$(mktemp -d)
mkfifo "$scratch/ready"
HOME=$scratch XDG_CONFIG_HOME=$scratch openbox --sm-disable \
    --startup "sh -c 'echo >\"$scratch/ready\"'" >/dev/null 2>&1 &
manager=$!
trap 'kill "$manager"; rm -rf "$scratch"' EXIT
read -r -t 60 <>"$scratch/ready" || {
    echo "the window manager, openbox, did not start" >&2
    exit 1
}
# SDL would take a click just after a window gains the focus as the one that gave it, and drop it.
export SDL_MOUSE_FOCUS_CLICKTHROUGH=1
# A dialog that nobody dismisses would otherwise wait for ever.
SDL_VIDEO_DRIVER=x11 timeout --kill-after=2 "${TECS_TEST_SECONDS:-120}" "$@"
