# shellcheck shell=bash
# Finds out what a command of ./dev lacks, and installs it.
: "${root:?}"

# One requirement a line: who needs it, its Debian package, and how to tell that it is there.
requirements() {
    cat <<'END'
build        gcc                      has_program cc
build        g++                      has_program c++
build        cmake                    has_program cmake
build        ninja-build              has_program ninja
build        pkg-config               has_program pkg-config
build        glslc                    has_program glslc
build        fonts-dejavu-core        has_file /usr/share/fonts/*/DejaVuSans.ttf /usr/share/fonts/*/*/DejaVuSans.ttf
build        libchipmunk-dev          has_file /usr/include/chipmunk/chipmunk.h /usr/local/include/chipmunk/chipmunk.h
build        libexpat1-dev            has_module expat
build        libfreetype-dev          has_module freetype2
build        libharfbuzz-dev          has_module harfbuzz
build        libsndfile1-dev          has_module sndfile
build        libzstd-dev              has_module libzstd
build        lua-check                has_file /usr/share/lua/*/luacheck/parser.lua /usr/local/share/lua/*/luacheck/parser.lua
build        libcglm-dev              has_module cglm
build        libmeshoptimizer-dev     has_file /usr/include/meshoptimizer.h /usr/local/include/meshoptimizer.h
build        libmicrohttpd-dev        has_module libmicrohttpd
build        libstb-dev               has_file /usr/include/stb/stb_dxt.h /usr/local/include/stb/stb_dxt.h
build        libcmocka-dev            has_module cmocka
build        libcurl4-openssl-dev     has_module libcurl
build        libssl-dev               has_module openssl
build        libjansson-dev           has_module jansson
build        libluajit-5.1-dev        has_module luajit
build        libpng-dev               has_module libpng
build        libturbojpeg0-dev        has_module libturbojpeg
build        libuv1-dev               has_module libuv
build        libxxhash-dev            has_module libxxhash
build        zlib1g-dev               has_module zlib
gpu          libvulkan1               has_library libvulkan.so.1
gpu          mesa-vulkan-drivers      has_file /usr/share/vulkan/icd.d/*.json /etc/vulkan/icd.d/*.json
window       libx11-6                 has_library libX11.so.6
window       libxext6                 has_library libXext.so.6
window       libxcursor1              has_library libXcursor.so.1
window       libxfixes3               has_library libXfixes.so.3
window       libxi6                   has_library libXi.so.6
window       libxrandr2               has_library libXrandr.so.2
xvfb         xvfb                     has_program xvfb-run
xvfb         xauth                    has_program xauth
test         mesa-vulkan-drivers      has_file /usr/share/vulkan/icd.d/lvp_icd*.json
test         vulkan-validationlayers  has_file /usr/share/vulkan/explicit_layer.d/*validation.json
test         xdotool                  has_program xdotool
test         openbox                  has_program openbox
test         locales                  has_file /usr/share/i18n/locales/de_DE
clients      chromium                 has_program chromium
clients      npm                      has_program npm
fuzz         clang                    has_program clang
fuzz         libclang-rt-dev          has_file /usr/lib/llvm-*/lib/clang/*/lib/*/libclang_rt.fuzzer*.a
lint         clang-format             has_program clang-format
lint         clang-tidy               has_program clang-tidy
lint         lua-check                has_program luacheck
lint         shellcheck               has_program shellcheck
test         love                     has_program love
bench_frame  love                     has_program love
bench_frame  libgl1                   has_library libGL.so.1
bench_frame  libglx-mesa0             has_library libGLX_mesa.so.0
bench_frame  libgl1-mesa-dri          has_file /usr/lib*/dri/swrast_dri.so /usr/lib/*/dri/swrast_dri.so
END
}

say() {
    echo "dev: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

misuse() {
    say "$@"
    exit 2
}

has_program() {
    command -v "$1" >/dev/null
}

has_module() {
    pkg-config --exists "$1" 2>/dev/null
}

has_library() {
    [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *"$1 "* ]]
}

# True if any of the patterns names a file.
has_file() {
    local pattern
    for pattern in "$@"; do
        if compgen -G "$pattern" >/dev/null; then
            return 0
        fi
    done
    return 1
}

can_use_apt() {
    has_program apt-get && { [[ $EUID -eq 0 ]] || has_program sudo; }
}

apt_get() {
    local as_root=()
    if [[ $EUID -ne 0 ]]; then
        as_root=(sudo)
    fi
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0 "$@" \
        >/dev/null
}

# One unreachable source should not stop an install that the others can serve.
update_package_lists() {
    if [[ -z ${package_lists_updated:-} ]]; then
        apt_get update || say "some package lists could not be updated"
        package_lists_updated=yes
    fi
}

install_packages() {
    can_use_apt || fail "install these Debian packages, or your system's equivalents: $*"
    say "installing $*"
    update_package_lists
    apt_get install --yes --no-install-recommends "$@" || fail "could not install $*"
}

# conda_install PREFIX PACKAGE REMEDY adds a conda-forge package to PREFIX.
conda_install() {
    local prefix=$1 package=$2 remedy=$3 action=create client
    if [[ -d $prefix/conda-meta ]]; then
        action=install
    fi
    for client in micromamba mamba conda; do
        if has_program "$client"; then
            say "installing $package from conda-forge with $client"
            "$client" "$action" --yes --quiet --prefix "$prefix" --override-channels \
                --channel conda-forge "$package" >&2 || fail "could not install $package"
            return
        fi
    done
    fail "$package is missing. Install $remedy, or else micromamba, mamba or conda," \
        "and this command will get it from conda-forge."
}

# keep_conda_license SCRATCH PACKAGE LIBRARY saves the terms, which `tecs package` passes on.
keep_conda_license() {
    local record unpacked
    mkdir -p "$1/kept/licenses"
    for record in "$1/prefix/conda-meta/$2"-[0-9]*.json; do
        [[ -f $record ]] || return 0
        unpacked=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$record")
        {
            printf "Origin: conda-forge's package %s\n\n" "$(basename "$record" .json)"
            find "$unpacked/info/licenses" -type f -exec cat {} +
        } >"$1/kept/licenses/$3.txt"
    done
}

# The prefix's other libraries would shadow the system's, so only SDL and its iconv are kept.
install_sdl_from_conda() {
    local scratch=$root/.deps/sdl3.partial
    rm -rf "$scratch"
    mkdir -p "$scratch/kept/include" "$scratch/kept/lib"
    conda_install "$scratch/prefix" 'sdl3>=3.2' "SDL 3.2 or later with its headers"
    cp -R "$scratch/prefix/include/SDL3" "$scratch/kept/include"
    find "$scratch/prefix/lib" -maxdepth 1 \( -name 'libSDL3.so*' -o -name 'libiconv.so*' \) \
        -exec cp -P {} "$scratch/kept/lib" \;
    keep_conda_license "$scratch" sdl3 libSDL3
    keep_conda_license "$scratch" libiconv libiconv
    rm -rf "$root/.deps/sdl3"
    mv "$scratch/kept" "$root/.deps/sdl3"
    rm -rf "$scratch"
}

need_sdl() {
    if [[ -f $root/.deps/sdl3/licenses/libSDL3.txt ]] || has_module 'sdl3 >= 3.2'; then
        return
    fi
    if has_program apt-cache; then
        if [[ $EUID -eq 0 ]]; then
            update_package_lists
        fi
        if apt-cache show libsdl3-dev >/dev/null 2>&1; then
            install_packages libsdl3-dev
            return
        fi
    fi
    install_sdl_from_conda
}

need_entt() {
    if [[ ! -d $root/.deps/tools/include/entt ]] && ! has_module 'entt >= 3.16'; then
        conda_install "$root/.deps/tools" 'entt=3.16' "EnTT 3.16"
    fi
}

need_language_server() {
    # Not the wrapper in bin/, which fails if the path holds a space.
    PATH=$PATH:$root/.deps/tools/libexec/lua-language-server/bin
    if ! has_program lua-language-server; then
        conda_install "$root/.deps/tools" 'lua-language-server=3.17' "lua-language-server"
    fi
}

# need_for GROUP... installs whatever those groups of requirements lack.
need_for() {
    local groups=" $* " missing=() line
    if [[ $groups == *" test "* || $groups == *" bench_frame "* || $groups == *" bench_gfx"* ||
        $groups == *" bench_maps_ui "* ]]; then
        groups+="gpu window xvfb "
    fi
    while read -ra line; do
        if [[ $groups == *" ${line[0]} "* && " ${missing[*]} " != *" ${line[1]} "* ]]; then
            "${line[@]:2}" || missing+=("${line[1]}")
        fi
    done < <(requirements)
    if [[ ${#missing[@]} -gt 0 ]]; then
        install_packages "${missing[@]}"
    fi

    if [[ $groups == *" build "* ]]; then
        need_sdl
    fi
    if [[ $groups == *" bench_ecs "* ]]; then
        need_entt
    fi
    if [[ $groups == *" lint "* || $groups == *" test "* ]]; then
        need_language_server
    fi
}
