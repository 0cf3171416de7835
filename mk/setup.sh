#!/bin/sh
# setup.sh bench|test|lint|ci: install the system packages and the virtual environment that the task lacks.
set -eu

task=$1
: "${PYTHON:=python3}" "${CROSS_COMPILE:=arm-none-eabi-}" "${CLANG:=clang}" "${HOST_CC:=cc}"
: "${QEMU:=qemu-system-arm}"
missing=
newlib=libnewlib-arm-none-eabi picolibc=picolibc-arm-none-eabi

has() { command -v "$1"; }
has_header() { echo "#include <$2>" | $1 -E -x c -; }
has_libc() { has_header "$1" string.h || has_header "$1 --specs=picolibc.specs" string.h; }
# need PACKAGES TEST...: the Debian packages are missing unless the test succeeds.
need() {
    packages=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $packages"
}

lacks_libc() { case $missing in *"$newlib"*) ;; *) false ;; esac; }
about_libc() { ! lacks_libc || echo "$@"; }

install_packages() {
    if ! has apt-get >/dev/null; then
        echo "error: tools are missing. Install what Debian calls:$missing" >&2
        about_libc "The Arm compiler needs newlib or picolibc. Homebrew's arm-none-eabi-gcc has neither;" \
            "Arm's own toolchain has newlib: brew install --cask gcc-arm-embedded" >&2
        exit 2
    fi
    echo "m4kem will install these packages with apt-get:$missing"
    about_libc "Where $newlib is no longer offered, $picolibc takes its place."
    if [ -t 0 ] && [ -t 1 ]; then
        printf 'Go ahead? [Y/n] '
        read -r answer
        case $answer in
        '' | [Yy]*) ;;
        *) echo "Nothing was installed." >&2 && exit 2 ;;
        esac
    fi
    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        if [ -t 0 ]; then as_root=sudo; else as_root="sudo -n"; fi
        if ! $as_root true; then
            echo "error: that needs root. As root, run: apt-get install$missing" >&2
            exit 2
        fi
    fi
    $as_root apt-get update -qq
    if lacks_libc && ! apt-get install --simulate "$newlib" >/dev/null 2>&1; then
        missing=${missing%%"$newlib"*}$picolibc${missing#*"$newlib"}
    fi
    # shellcheck disable=SC2086 # one word a package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

if ! "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "error: m4kem needs Python 3.10 or later; name one with PYTHON=" >&2
    exit 2
fi

need gcc-arm-none-eabi has "${CROSS_COMPILE}gcc"
need "$newlib" has_libc "${CROSS_COMPILE}gcc"
need qemu-system-arm has "$QEMU"
need "gcc libc6-dev" has_header "$HOST_CC" stdio.h
need python3-venv "$PYTHON" -c 'import ensurepip'
if [ "$task" = test ] || [ "$task" = ci ]; then
    need clang has "$CLANG"
    need cmake has cmake
    need valgrind has valgrind
    need openocd has openocd
    need git has git
fi
if [ "$task" = lint ] || [ "$task" = ci ]; then
    need cppcheck has cppcheck
    need shellcheck has shellcheck
fi
if [ "$task" = ci ]; then
    need "texlive-latex-base texlive-latex-recommended" kpsewhich booktabs.sty
    need chromium has chromium
fi
[ -z "$missing" ] || install_packages

# The stamp names the folder too, since a virtual environment does not survive a move.
if [ "$task" = bench ]; then wanted=.; else wanted='.[dev]'; fi
stamp=.venv/installed-$({ pwd && cat pyproject.toml; } | cksum | cut -d' ' -f1)
if ! [ -x .venv/bin/python ] || ! grep -qsxF -e "$wanted" -e '.[dev]' "$stamp"; then
    echo "Installing m4kem and its Python packages into .venv"
    "$PYTHON" -m venv .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$wanted"
    rm -f .venv/installed-*
    echo "$wanted" >"$stamp"
fi
