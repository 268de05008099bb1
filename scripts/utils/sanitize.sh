#!/usr/bin/env bash
# Runs the tests under sanitizers:  sanitize.sh asan|tsan [build | ut | e2e [PYTEST_ARGUMENT...]]
# It builds in build/asan or build/tsan, with the environment that is on PATH. Each process writes
# its findings to a file, so that one fails the run even where a test expects a crash.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../environment.sh"
cd "$root"
if [[ ! "${1-} ${2-}" =~ ^[at]san\ (build|ut|e2e|)$ ]]; then
  echo "usage: sanitize.sh asan|tsan [build | ut | e2e [PYTEST_ARGUMENT...]]" >&2
  exit 2
fi
build=$root/build/$1

if [[ $1 == asan ]]; then
  sanitizers=address,undefined,float-cast-overflow
  tests=(tests/e2e tests/conformance tests/device)
else
  sanitizers=thread
  # Those in which the judge has threads besides its pool.
  tests=(tests/e2e/test_{ascend_cards,ascend_faults,pipeline,python_api,ranks,ray,scheduling}.py
    tests/e2e/test_{service,service_restarts,warm}.py)
fi

run_build() {
  echo "Compiling into $build" >&2
  [[ -f $build/build.ninja ]] || quietly env -u CFLAGS -u CPPFLAGS -u LDFLAGS CXX=g++ \
    CXXFLAGS=-D_GLIBCXX_ASSERTIONS cmake -B "$build" -G Ninja -DCMAKE_BUILD_TYPE= \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DKERNEL_BENCH_PYTHON=ON \
    -DKERNEL_BENCH_TESTS=ON -DKERNEL_BENCH_SANITIZE="$sanitizers" \
    -DPython_EXECUTABLE="$(python -c 'import sys; print(sys.base_prefix)')/bin/python"
  quietly cmake --build "$build" --parallel "$jobs"
  python tests/sanitizers/make_environment.py "$build/env"
}

run_ut() {
  ctest --test-dir "$build" --output-on-failure --parallel "$jobs"
}

run_e2e() {
  (($#)) || set -- --numprocesses "$jobs" --dist loadfile "${tests[@]}"
  TSAN_OPTIONS+=":suppressions='$root/tests/sanitizers/libraries.supp'"
  # Python frees little at its exit. A plugin's own C++ runtime allocates with plain malloc().
  ASAN_OPTIONS+=:detect_leaks=0:alloc_dealloc_mismatch=0 KERNEL_BENCH_BUILD_DIR=$build \
    PATH=$build/env/bin:$PATH python -m pytest -q "$@"
}

# Some tests run as another user.
findings=$(mktemp -d)
trap 'rm -rf "$findings"' EXIT
chmod 1777 "$findings"
export KERNEL_BENCH_FINDINGS=$findings
# Tests crash programs on purpose, and expect the signal.
options=log_path=$findings/log:handle_segv=0:handle_sigbus=0:allocator_may_return_null=1
export ASAN_OPTIONS=$options
export UBSAN_OPTIONS=$options:print_stacktrace=1
export TSAN_OPTIONS=$options:atexit_sleep_ms=0:die_after_fork=0

status=0
if (($# > 1)); then
  "run_$2" "${@:3}" || status=1
else
  run_build
  run_ut || status=1
  run_e2e || status=1
fi
if grep -rh '' "$findings" >&2; then
  echo "The sanitizers found the faults above." >&2
  status=1
fi
exit "$status"
