#!/usr/bin/env bash
# Builds dist/cann_bench-*.whl against the PyTorch that python3 imports. Needs no network.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# Virtual environments of Python 3.11 and older start with a setuptools that cannot build wheels.
if ! python3 -c 'import setuptools.command.bdist_wheel' 2>/dev/null &&
    ! python3 -c 'import setuptools, wheel' 2>/dev/null; then
    echo "error: cannot build a wheel; run: python3 -m pip install 'setuptools>=70.1'" >&2
    exit 1
fi

# Objects left by another PyTorch or another processor would be reused.
rm -rf build dist ./*.egg-info
python3 -m pip wheel . --wheel-dir dist --verbose \
    --no-build-isolation --no-deps --no-index --no-cache-dir --disable-pip-version-check
