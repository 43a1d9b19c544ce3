# shellcheck shell=bash
# Sourced by app/run, tests/run and .ci/run: installs what is missing, then builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build

build_packages=(g++ cmake ninja-build pkgconf ccache qt6-base-dev qt6-svg-dev qt6-qpa-plugins libsqlite3-dev
    libgl-dev libboost-dev libsimdjson-dev libssl-dev libzstd-dev libcsv-dev libxlsxwriter-dev libmimalloc-dev tzdata ca-certificates
    fonts-noto-core fonts-dejavu-core)

# shellcheck disable=SC2034 # For tests/run: the programs that read our exports.
test_packages=(hledger ledger unzip poppler-utils openssl)

# install_packages NAME...
install_packages() {
    if ! command -v apt-get >/dev/null; then
        [[ -e $build/build.ninja ]] || cat >&2 <<'TEXT'
This is not Debian or Ubuntu, so nothing is installed for you. Hookledger needs a C++20 compiler, CMake 3.22,
Ninja, pkg-config, Qt 6.4 (Widgets, Network, Svg, Test), SQLite 3.38, Boost 1.74 headers, simdjson 3, OpenSSL 3,
zstd, libcsv and libxlsxwriter. With those, plain CMake works too: cmake -S . -B build && cmake --build build
TEXT
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure [CMAKE OPTION...]
# shellcheck disable=SC2120 # CI passes options.
configure() {
    local options=("$@")
    [[ ! -e $build/CMakeCache.txt ]] && options+=(-G Ninja)
    if command -v ccache >/dev/null; then
        options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
    cmake -S "$root" -B "$build" "${options[@]}" --log-level=WARNING >&2
}

# build_targets TARGET...: quiet when there is nothing to do, and never on standard output.
build_targets() {
    install_packages "${build_packages[@]}"
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    [[ -e $build/build.ninja || -e $build/Makefile ]] || configure
    cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$@" |
        { grep --line-buffered -vE 'no work to do|Re-checking globbed' || true; } >&2
}
