#!/usr/bin/env bash
# Builds dist/cann_bench-*.whl for every major architecture. Needs no network.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

rm -rf build dist ./*.egg-info
nvcc -O3 -std=c++17 -arch=all-major -shared -Xcompiler -fPIC csrc/kernels.cu -o cann_bench/kernels.so
python3 -m pip wheel . --wheel-dir dist \
    --no-build-isolation --no-deps --no-index --no-cache-dir --disable-pip-version-check
