# shellcheck shell=bash
# Configures, builds and tests with the CMake presets. Progress goes to standard error, which
# leaves standard output to the program that is run.
: "${root:?}"

# configure PRESET [CMAKE FLAG...]
configure() {
    local preset=$1
    shift
    (cd "$root" && cmake --preset "$preset" --no-warn-unused-cli "$@" >/dev/null)
}

# build PRESET TARGET...
build() {
    local preset=$1
    shift
    # Ninja reconfigures by itself after a change to any CMake file but the presets.
    if [[ ! $root/build/$preset/build.ninja -nt $root/CMakePresets.json ]]; then
        configure "$preset"
    fi
    cmake --build "$root/build/$preset" --target "$@" >&2
}

# Sanitizer runtimes older than the kernel can fail to start when addresses are randomised.
without_address_randomising() {
    if setarch --addr-no-randomize true 2>/dev/null; then
        setarch --addr-no-randomize "$@"
    else
        "$@"
    fi
}

# run_tests PRESET [CTEST FLAG...]
run_tests() {
    local preset=$1 launcher=()
    shift
    if [[ $preset != release ]]; then
        launcher=(without_address_randomising)
    fi
    (cd "$root" && "${launcher[@]}" ctest --preset "$preset" --parallel "$(nproc)" "$@")
}

benchmark_suites() {
    find "$root/bench" -mindepth 2 -maxdepth 2 -name CMakeLists.txt -printf '%P\n' |
        cut -d/ -f1 | sort
}
