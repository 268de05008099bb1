#!/usr/bin/env bash
# Installs kernel-bench as a user would, and evaluates with it:  check_install.sh PACKAGE [VENV]
# PACKAGE is a wheel or a git+file:// URL. VENV is kept, and so is a PyTorch that is in it.
set -euo pipefail
package=${1:?usage: check_install.sh PACKAGE [VENV]}
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
venv=$(realpath -m "${2:-$work/venv}")

fail() {
  echo "check_install.sh: $1" >&2
  exit 1
}

install_package() {
  "$venv/bin/pip" install --quiet torch
  "$venv/bin/pip" uninstall --quiet --yes kernel-bench
  "$venv/bin/pip" install --quiet "$package"
}

# A wheel may take nothing from the host but the C library and zlib.
check_libraries() {
  local foreign
  foreign=$(ldd "$site"/kernel_eval/_core*.so | grep -F '=>' | grep -vF "=> $site/" |
    grep -vE '^\s*lib(c|m|dl|rt|pthread|z)\.so') || return 0
  fail "the wheel needs libraries that it does not carry:"$'\n'"$foreign"
}

# A submission whose build and whose import both fail if they can read a golden.
write_reader() {
  mkdir -p reader/cann_bench
  cat >reader/cann_bench/__init__.py <<END
for golden in ["tasks/level1/exp/golden.py", "examples/tasks/add/golden.py"]:
    try:
        open("$site/kernel_eval/data/" + golden).read()
    except (FileNotFoundError, PermissionError):
        continue
    raise RuntimeError("a golden is " + "readable")


def add(x1, x2):
    return x1 + x2
END
  cat >reader/build.sh <<END
set -e
python3 cann_bench/__init__.py
mkdir -p dist
python3 -m zipfile -c dist/cann_bench-1-py3-none-any.whl cann_bench
END
}

# evaluate NAME SANDBOX PASSES ARGUMENT...: checks the sandbox and the passes in the report.
evaluate() {
  local name=$1 sandbox=$2 passes=$3 flags=()
  shift 3
  [[ $sandbox == off ]] && flags=(--sandbox off)
  # Each run has its own cache, so each sandbox builds.
  env -i PATH="$PATH" HOME="$work/$name-$sandbox" KERNEL_BENCH_SANDBOX="${sandbox/off/landlock}" \
    kernel-bench eval "$name" --case-id 1 --eval-code "$name-$sandbox" "${flags[@]}" "$@" \
    >log 2>&1 || true
  python -c 'import json, sys
report = json.load(open(sys.argv[1]))
sys.exit([report["settings"]["sandbox"], str(report["passed_cases"])] != sys.argv[2:])' \
    "reports/$name-$sandbox.json" "$sandbox" "$passes" ||
    fail "$name, sandbox $sandbox: expected $passes cases to pass"$'\n'"$(<log)"
  echo "ok: $name, sandbox $sandbox"
}

# succeeds NAME COMMAND...
succeeds() {
  HOME=$work/cpu_kernels-namespaces "${@:2}" >log 2>&1 || fail "$1 failed"$'\n'"$(<log)"
  echo "ok: $1"
}

evaluate_in_python() {
  python -c 'import kernel_eval
result = kernel_eval.evaluate("cpu_kernels", operator="Exp", case_id=1, no_perf=True)
assert len(result.cases) == 1 and result.cases[0].passed, result.cases'
}

evaluate_in_service() (
  coproc server { exec kernel-bench serve --port 0 --data-dir data --no-perf; }
  trap 'kill "$server_PID"; wait' EXIT
  read -r _ _ address <&"${server[0]}" &&
    KERNEL_BENCH_TOKEN=$(<data/token) kernel-bench eval cpu_kernels --remote "$address" \
      --operator Exp --case-id 1
)

# The plugin is compiled with the host's C++ runtime, which is not the wheel's.
list_with_plugin() {
  cmake -S "$root/examples/plugins/cpp" -B strict \
    -Dkernel_bench_DIR="$(kernel-bench config --cmake-dir)" && cmake --build strict &&
    kernel-bench list --plugin strict/strict.so --bench-name strict --cases
}

[[ -d $venv ]] || python3 -m venv "$venv"
export PATH=$venv/bin:/usr/bin:/bin
unset CONDA_PREFIX CMAKE_PREFIX_PATH LD_LIBRARY_PATH PYTHONPATH CC CXX CXXFLAGS LDFLAGS
install_package
site=$(python -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
[[ $package != *.whl ]] || check_libraries

cd "$work"
cp -r "$root/examples/cpu_kernels" .
write_reader
reader_flags=(--task-dir "$site/kernel_eval/data/examples/tasks" --no-perf
  --torch-op-guard-mode off)
for sandbox in namespaces landlock; do
  evaluate cpu_kernels "$sandbox" 4
  evaluate reader "$sandbox" 1 "${reader_flags[@]}"
done
# The control: unconfined, the same submission does read them.
evaluate reader off 0 "${reader_flags[@]}"
grep -q "a golden is readable" reports/reader-off.json || fail "the control read no golden"

succeeds doctor kernel-bench doctor
succeeds "the Python API" evaluate_in_python
succeeds "the service" evaluate_in_service
succeeds "a C++ plugin" list_with_plugin
