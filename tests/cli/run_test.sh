#!/usr/bin/env bash
# The tecs command as a user meets it. Usage: run_test.sh PATH-OF-TECS
set -uo pipefail

tecs=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR SDL_VIDEO_DRIVER SDL_VIDEODRIVER TECS_ASSETS
export XDG_DATA_HOME=$scratch/data

# write PATH TEXT
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

fail() {
    printf '%s\nThe output was:\n%s\n' "$1" "$output"
    exit 1
}

# exits CODE WORD... runs tecs and keeps what it printed.
exits() {
    local code=0
    output=$("$tecs" "${@:2}" 2>&1) || code=$?
    [[ $code == "$1" ]] || fail "tecs ${*:2} exited with $code, not $1"
}

printed() {
    local part
    for part in "$@"; do
        [[ $output == *"$part"* ]] || fail "expected: $part"
    done
}

printed_only() {
    [[ $output == "$1" ]] || fail "expected exactly: $1"
}

# A game that reports on its window and its frames. The argument is more of its config.
write_game() {
    write "$1" "return tecs.newApplication{ ${2:-}
        plugin = function(world, app)
            world:addSystem{phase = tecs.ecs.phases.Shutdown, run = function()
                print(('%s %dx%d, %d frames'):format(app.window:getTitle(),
                    app.window:getSize(), select(2, app.window:getSize()), app.frame))
            end}
        end}"
}

test_help_and_version_succeed() {
    exits 0 --version
    printed "tecs 0."
    exits 0 --help
    printed "usage: tecs" "run"
    exits 0 run --help
    printed "--offscreen" "--frames N"
}

test_misuse_exits_with_2() {
    write main.lua "print('ran')"
    exits 2
    exits 2 fly
    printed "no command 'fly'"
    exits 2 run --mcp-port 70000
    printed "--mcp-port takes a whole number"
    local value
    for value in 0 -1 1.5 1e3 ten '' 99999999999999999999; do
        exits 2 run --frames "$value"
        printed "--frames takes a whole number"
    done
    exits 2 run --width 16385
    exits 2 run --screenshot --offscreen
    printed "--screenshot needs a value"
    exits 2 run --debug=yes
    exits 2 run --headless --offscreen
    exits 2 run --headless --screenshot a.png
    exits 2 run main.lua extra
    printed "after --"
}

test_a_plain_script_gets_its_arguments() {
    write script.lua "print(tecs == require('tecs'), arg[0], #arg, arg[2], ...) return 5"
    exits 0 run script.lua -- --frames 'two words'
    printed_only $'true\tscript.lua\t2\ttwo words\t--frames\ttwo words'
}

test_a_folder_with_a_main_file_runs_and_requires_beside_it() {
    write 'my?game;1/main.lua' "print(require('parts.ship'), (require('enemies')))"
    write 'my?game;1/parts/ship.lua' "return 'ship'"
    write 'my?game;1/enemies/init.lua' "return 'enemies'"
    exits 0 run 'my?game;1'
    printed_only $'ship\tenemies'
    cd 'my?game;1' && exits 0 run
    printed_only $'ship\tenemies'
}

test_the_project_is_the_nearest_manifest_upward() {
    write tecs.lua "return {name = 'outer'}"
    write game/tecs.lua "return {name = 'inner', window = {title = 'Inner', width = 300}}"
    write_game game/src/main.lua
    mkdir -p game/assets/deep
    cd game/assets/deep && exits 0 run --headless
    printed_only "Inner 300x720, 1 frames"
}

test_flags_override_the_config_which_overrides_the_manifest() {
    write tecs.lua "return {name = 'g', entry = 'code\\\\go.lua',
        window = {title = 'manifest', width = 10, height = 11}}"
    write_game code/go.lua "headless = true, maxFrames = 9, window = {width = 20},"
    exits 0 run
    printed_only "manifest 20x11, 9 frames"
    exits 0 run tecs.lua --frames=3 --title 'A b' --width 30 --height 31
    printed_only "A b 30x31, 3 frames"
}

test_assets_are_found_under_the_projects_folder() {
    write tecs.lua "return {name = 'g', assets = 'art'}"
    write_game src/main.lua "window = {icon = 'icon.png'},"
    exits 1 run --headless
    printed "$(pwd -P)/art/icon.png"
    TECS_ASSETS=elsewhere exits 1 run --headless
    printed "'elsewhere/icon.png'"
}

test_a_missing_game_or_a_bad_manifest_is_named() {
    exits 1 run
    printed "no game in" "main.lua" "tecs.lua"
    exits 1 run absent.lua
    printed "'absent.lua': No such file"
    local -A complaints=(
        ["return 3"]="must be a table"
        ["return {}"]="needs a name"
        ["return {name = 3}"]="name"
        ["return {name = 'g', entyr = 'x'}"]="entyr"
        ["return {name = 'g', window = {width = 0}}"]="width"
        ["return {name = 'g'}"]="the entry 'src/main.lua' is not a file"
        ["return {name = "]="tecs.lua:2:"
    )
    local manifest
    for manifest in "${!complaints[@]}"; do
        write tecs.lua "$manifest"
        exits 1 run
        printed "tecs.lua" "${complaints[$manifest]}"
    done
}

test_a_script_error_gives_its_place_and_traceback() {
    write main.lua $'local function explode() error("boom") end\nexplode()'
    exits 1 run
    printed "main.lua:1: boom" "stack traceback" "main.lua:2:"
    write main.lua $'\nlocal = 3'
    exits 1 run
    printed "main.lua:2:"
    write main.lua "require('absent')"
    exits 1 run
    printed "module 'absent' not found" "no file 'absent.lua'"
}

test_an_error_in_a_system_exits_at_once() {
    write main.lua "return tecs.newApplication{plugin = function(world)
        world:addSystem{phase = tecs.ecs.phases.Update, run = function()
            print('turn') local none; return none.field
        end}
    end}"
    exits 1 run --headless --frames 50
    printed "main.lua:3: attempt to index" "stack traceback"
    [[ $(grep -c '^turn' <<<"$output") == 1 ]] || fail "the system ran again"
    [[ $(grep -c 'attempt to index' <<<"$output") == 1 ]] || fail "the error was repeated"
}

test_debug_logs_under_the_projects_name_and_still_exits_with_1() {
    write tecs.lua "return {name = 'Pong', identifier = 'org.example.pong'}"
    write src/main.lua "return tecs.newApplication{plugin = function() error('boom') end}"
    exits 1 run --headless --debug --frames 3
    output=$(cat "$XDG_DATA_HOME/tecs/org.example.pong/log.jsonl")
    printed '"level":"critical"' "main.lua:1: boom"
}

test_an_application_left_running_is_shut_down() {
    write_game game.lua "headless = true, maxFrames = 5,"
    write main.lua "local app = require('game') app:start() app:step()"
    exits 0 run
    printed_only "tecs 1280x720, 1 frames"
}

test_offscreen_writes_a_screenshot() {
    write_game main.lua
    exits 0 run --offscreen --width 64 --height 48 --screenshot 'größe 1.png'
    printed_only "tecs 64x48, 1 frames"
    output=$(od -An -tu1 -j16 -N8 'größe 1.png' | xargs)
    printed_only "0 0 0 64 0 0 0 48"
}

test_no_display_names_the_remedy() {
    write_game main.lua
    exits 1 run --frames 1
    printed "cannot open a window" "--offscreen" "--headless"
}

test_no_gpu_names_the_remedy_and_headless_needs_none() {
    write_game main.lua
    export VK_DRIVER_FILES=$PWD/absent.json VK_ICD_FILENAMES=$PWD/absent.json
    exits 1 run --offscreen
    printed "GPU" "mesa-vulkan-drivers"
    exits 0 run --headless
}

# Starts main.lua in the background, and returns when it has printed a line.
start_in_background() {
    mkfifo lines
    env --default-signal=INT "$tecs" run --headless --frames 4000000000 >lines 2>&1 &
    game=$!
    exec 3<lines
    rm lines
    read -r -t 60 output <&3
}

test_a_signal_shuts_the_game_down_in_order() {
    write main.lua "return tecs.newApplication{plugin = function(world)
        world:observe(0, tecs.platform.events.on.quit, function() print('quit') end)
        world:addSystem{phase = tecs.ecs.phases.Shutdown, run = function() print('saved') end}
        print('ready')
    end}"
    local signal
    for signal in INT TERM; do
        start_in_background
        kill "-$signal" "$game"
        output=$(cat <&3)
        wait "$game" || fail "SIG$signal gave exit code $?"
        printed_only $'quit\nsaved'
    done
}

test_a_later_signal_ends_a_game_that_is_stuck() {
    write main.lua "return tecs.newApplication{plugin = function() print('ready') while 1 do end end}"
    start_in_background
    while kill -TERM "$game" 2>/dev/null; do
        sleep 0.2
    done
    wait "$game"
    [[ $? == 143 ]] || fail "the game did not die of SIGTERM"
}

test_windows_files_odd_paths_and_decimal_commas_change_nothing() {
    local game='Größe ñ/my game'
    mkdir -p "$game/src" locales
    printf '\xef\xbb\xbfreturn {\r\nname = "Größe",\r\n}\r\n' >"$game/tecs.lua"
    printf '\xef\xbb\xbfreturn 0.25\r\n' >"$game/src/step.lua"
    printf '\xef\xbb\xbfreturn tecs.newApplication{timestep = require("step"),\r
        logFile = "log.jsonl", plugin = function(world)\r
        assert(os.setlocale("de_DE")); tecs.log.get("g"):info("%%.2f", tonumber("1.5") + 0.25)\r
        print(tecs.data.json.encode(tecs.data.json.decode("[0.25,1e-7]"))); error("fourth line")\r\nend}\r\n' >"$game/src/main.lua"
    localedef --inputfile=de_DE --charmap=ISO-8859-1 locales/de_DE || fail "no German locale"
    LOCPATH=$PWD/locales LANG=de_DE exits 1 run "$game" --headless
    printed "g: 1.75" "[0.25,1e-07]" "my game/src/main.lua:4: fourth line"
    output=$(cat log.jsonl)
    [[ $output =~ ^\{\"time\":[0-9]+\.[0-9]{3},\"level\" ]] || fail "the log is not JSON"
}

passed=0
failed=0
for name in $(compgen -A function test_); do
    mkdir "$scratch/$name"
    if (output= && cd "$scratch/$name" && "$name"); then
        passed=$((passed + 1))
    else
        echo "FAILED: $name"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[[ $failed -eq 0 ]]
