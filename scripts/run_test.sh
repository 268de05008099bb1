#!/usr/bin/env bash
# Runs the tests, the linters and the type checker:  run_test.sh [ut|e2e|lint|asan|tsan]...
# The last two run the tests again under sanitizers, and only when named.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

run_ut() {
  cmake --build "$build_dir" --parallel "$jobs"
  ctest --test-dir "$build_dir" --output-on-failure --parallel "$jobs"
  scripts/utils/fuzz.sh "$build_dir"
  pytest -q --numprocesses "$jobs" --dist loadfile --ignore tests/e2e
}

run_e2e() {
  pytest -q --numprocesses "$jobs" --dist loadfile tests/e2e
}

run_lint() {
  find src tests benchmarks examples python -name build -prune -o -regex '.*\.\([ch]pp\|cu\)' -print0 |
    xargs -0 clang-format --dry-run --Werror
  scripts/utils/unique_types.sh
  scripts/utils/layers.sh
  ruff format --check --quiet
  ruff check --quiet
  mypy
  scripts/utils/tidy.sh "$build_dir"
}

run_asan() { scripts/utils/sanitize.sh asan; }
run_tsan() { scripts/utils/sanitize.sh tsan; }

parts=("$@")
((${#parts[@]})) || parts=(lint ut e2e)
for part in "${parts[@]}"; do
  if [[ ! $part =~ ^(ut|e2e|lint|asan|tsan)$ ]]; then
    echo "usage: run_test.sh [ut|e2e|lint|asan|tsan]..." >&2
    exit 2
  fi
done

use_own_environment
for part in "${parts[@]}"; do
  echo "== $part"
  "run_$part"
done
