# What the scripts that test another platform share. Each keeps its downloads and its build in a folder of the cache.
# shellcheck shell=sh

root=$(cd "$(dirname "$0")/.." && pwd)
cache=${POKERCALC_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pokercalc}
work=$cache/$(basename "$0")
mkdir -p "$work"
# Under emulation, compiling the libraries at every start would take most of the time.
unset PYTHONDONTWRITEBYTECODE

# need PROGRAM SOURCE
need() {
    command -v "$1" >/dev/null || { echo "$0 needs $1, from $2" >&2; exit 1; }
}

# Run a command, and show its output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; exit 1; }
}

# conda_environment FOLDER ARGUMENT...: make it from conda-forge, unless it was made with these arguments.
conda_environment() {
    folder=$1
    shift
    [ "$(cat "$folder/made-with" 2>/dev/null)" != "$*" ] || return 0
    need micromamba "the mamba project"
    rm -rf "$folder"
    quietly micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
    echo "$*" >"$folder/made-with"
}

# requirements GROUP...: what pyproject.toml lists under build, run or an extra's name.
requirements() {
    "${PYTHON:-python3}" "$root/scripts/requirements.py" "$@"
}

# Make $work/tools, a venv that can build pokercalc. Its uv installs packages for any platform.
build_tools() {
    [ -x "$work/tools/bin/pip" ] || "${PYTHON:-python3}" -m venv "$work/tools"
    requirements build >"$work/build.txt"
    quietly "$work/tools/bin/pip" install --requirement "$work/build.txt" uv
}

uv_pip() {
    quietly "$work/tools/bin/uv" pip "$@" --system-certs --cache-dir "$cache/uv"
}

# Copy the checkout, without git, to $work/copy and go there. Files keep their times, so only what changed is rebuilt.
enter_copy() {
    mkdir -p "$work/copy"
    cd "$work/copy" || exit
    find . -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar --create --directory "$root" --null --ignore-failed-read --files-from - | tar --extract
}

# build_in_place PYTHON [OPTION...]: build the copy, so that it runs with PYTHONPATH=src.
build_in_place() {
    builder=$1
    shift
    echo "Building in $work" >&2
    quietly "$builder" setup.py egg_info build_ext --inplace "$@"
}
