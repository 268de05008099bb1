#!/usr/bin/env bash
# Runs clang-tidy over all the C++ in the checkout:  tidy.sh BUILD_DIR
# BUILD_DIR is configured with unity builds and the tests, by the environment that is on PATH.
set -euo pipefail
build=$(realpath "${1:?usage: tidy.sh BUILD_DIR}")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export build root work

# The sources that a unit of the build stands for.
sources_of() {
  if [[ $1 == *.cxx ]]; then sed -n 's/^#include "\(.*\)"$/\1/p' "$1"; else echo "$1"; fi
}

# Turns positions in the joined file $1 into positions in the sources.
restore_positions() {
  awk -F: -v joined="$1" '
    FILENAME == joined { if (sub(/^\/\/ source: /, "")) { name = $0; start = FNR }
                         source[FNR] = name ":" (FNR - start); next }
    $1 == joined && $2 in source { $0 = source[$2] substr($0, length($1 $2) + 2) }
    !/^[0-9]+ warnings? generated/' "$1" -
}

check() {
  local unit=$1 joined=/dev/null
  local options=(--quiet --config-file="$root/.clang-tidy")
  if [[ $unit == *.cxx ]]; then
    # Parsing library headers takes most of the time, so a target's sources are checked as one.
    # They are pasted rather than included, because some checks look only at the main file.
    joined=${unit%.cxx}_tidy.cxx
    local sources
    mapfile -t sources < <(sources_of "$unit")
    awk 'FNR == 1 { print "// source: " FILENAME } 1' "${sources[@]}" >"$joined"
    options+=(-p "$work" --extra-arg=-iquote"${sources[0]%/*}" "$joined")
  elif grep -qxF "$unit" "$work/built"; then
    options+=(-p "$work" "$unit")
  else
    # Submissions, fuzz targets and the sanitizers' Python have builds of their own.
    options+=("$unit" -- -std=c++20 -I"$root/src" -I"$root/examples/cpu_kernels/csrc"
      -I"$build/plugin_package" -I"$root/src/pipeline/cpu/scaffold/csrc"
      -DKERNEL_BENCH_PLAIN_PYTHON='""'
      -isystem "$prefix/include" -isystem "$torch/include" -isystem "$python_headers"
      -isystem "$torch/include/torch/csrc/api/include" --gcc-toolchain="$prefix")
  fi
  local findings
  findings=$(clang-tidy "${options[@]}" 2>&1) && return
  restore_positions "$joined" <<<"$findings"
  return 1
}
export -f sources_of restore_positions check

{ read -r prefix && read -r python_headers && read -r torch; } < <(python -c '
import importlib.util, sys, sysconfig
print(sys.prefix, sysconfig.get_path("include"), sep="\n")
print(*importlib.util.find_spec("torch").submodule_search_locations)')
export prefix python_headers torch

# Picks up sources added or removed since the last build.
cmake "$build" >/dev/null
sed 's/_cxx\.cxx/_cxx_tidy.cxx/g' "$build/compile_commands.json" >"$work/compile_commands.json"
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" |
  grep -v /nanobind-static >"$work/units"
while read -r unit; do sources_of "$unit"; done <"$work/units" >"$work/built"
# The launch examples need the headers of CANN and torch_npu.
find "$root"/{src,tests,benchmarks,python,examples} \( -name build -o -name '*_launch_example' \) \
  -prune -o -name '*.cpp' -print |
  { grep -vxFf "$work/built" || true; } >"$work/others"

cat "$work/others" "$work/units" | xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'check "$1"' check
