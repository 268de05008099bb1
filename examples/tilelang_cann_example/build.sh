#!/usr/bin/env bash
# The wheel is pure Python: each kernel is compiled on its first call.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
rm -rf build dist ./*.egg-info
python3 -m pip wheel . --wheel-dir dist --verbose \
    --no-build-isolation --no-deps --no-index --no-cache-dir --disable-pip-version-check
