#!/usr/bin/env bash
# Builds dist/cann_bench_*.run and dist/cann_bench-*.whl:  build.sh [--soc=Ascend910B2]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
: "${ASCEND_HOME_PATH:?is not set; source the set_env.sh of CANN first}"

chip=${KERNEL_BENCH_CHIP-}
if [[ ${1-} == --soc=* ]]; then chip=${1#--soc=}; fi
chip=${chip:-$(python3 -c 'import torch_npu; print(torch_npu.npu.get_device_name())')}

# CANN's tools refuse files that others can write.
umask 022
rm -rf build dist ./*.egg-info
mkdir build dist

# The installed CANN makes the project, so that the CMake files match it. Our sources go on top.
mode=0
for declaration in csrc/ops/*/*.json; do
    install -m 644 "$declaration" build/operator.json
    msopgen gen -i build/operator.json -c "ai_core-$chip" -lan cpp -m $mode -out build/project
    mode=1
done
for part in op_host op_kernel; do
    cp -f csrc/common/$part/* csrc/ops/*/$part/* build/project/$part/
done
sed -i 's/"customize"/"custom_ops"/' build/project/CMakePresets.json
(cd build/project && bash build.sh)
package=dist/cann_bench_$(uname -m).run
cp build/project/build_out/custom_opp_*.run "$package"

# The extension is compiled against the aclnn functions that were generated for the package.
"$package" --quiet --install-path="$PWD/build/opp"
python3 -m pip wheel . --wheel-dir dist --verbose \
    --no-build-isolation --no-deps --no-index --no-cache-dir --disable-pip-version-check
