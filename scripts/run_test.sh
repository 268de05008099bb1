#!/usr/bin/env bash
# Runs the tests, the linters and the type checker:  run_test.sh [ut|e2e|lint]...
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

run_ut() {
  cmake --build "$build_dir" --parallel "$(nproc)"
  ctest --test-dir "$build_dir" --output-on-failure --parallel "$(nproc)"
  scripts/utils/fuzz.sh "$build_dir"
  pytest -q --numprocesses "$(nproc)" --dist loadfile --ignore tests/e2e
}

run_e2e() {
  pytest -q --numprocesses "$(nproc)" --dist loadfile tests/e2e
}

run_lint() {
  find src tests benchmarks examples python -name build -prune -o -regex '.*\.\([ch]pp\|cu\)' -print0 |
    xargs -0 clang-format --dry-run --Werror
  scripts/utils/unique_types.sh
  ruff format --check --quiet
  ruff check --quiet
  mypy
  scripts/utils/tidy.sh "$build_dir"
}

parts=("$@")
((${#parts[@]})) || parts=(lint ut e2e)
for part in "${parts[@]}"; do
  if [[ ! $part =~ ^(ut|e2e|lint)$ ]]; then
    echo "usage: run_test.sh [ut|e2e|lint]..." >&2
    exit 2
  fi
done

use_own_environment
for part in "${parts[@]}"; do
  echo "== $part"
  "run_$part"
done
