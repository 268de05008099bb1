#!/usr/bin/env bash
# Builds dist/cann_bench-*.whl:  build.sh [--soc=ascend910b|ascend910_93|ascend950]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
: "${ASCEND_HOME_PATH:?is not set; source the set_env.sh of CANN first}"

# kernel-bench passes no argument, and names the chip in a variable.
if [[ ${1-} == --soc=* ]]; then export KERNEL_BENCH_CHIP=${1#--soc=}; fi

rm -rf build dist ./*.egg-info
python3 -m pip wheel . --wheel-dir dist --verbose \
    --no-build-isolation --no-deps --no-index --no-cache-dir --disable-pip-version-check
