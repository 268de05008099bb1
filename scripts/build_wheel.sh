#!/usr/bin/env bash
# Builds self-contained wheels into wheelhouse/:  build_wheel.sh [PYTHON_VERSION...]
# With no version, as in 3.10, it builds for the python3 on PATH.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

# The first with renameat2 and memfd_create.
glibc=2.28
wheel_dir=$(environment_place build/wheel)
tools=$wheel_dir/tools

# The compiler, the build tools and the libraries are those that the tests run with.
create_tools() {
  local packages sysroot=sysroot_linux-64
  [[ $(uname -m) == aarch64 ]] && sysroot=sysroot_linux-aarch64
  mapfile -t packages < <(packages_under Compiler Libraries)
  # libarchive's other build links LZO, which is under the GPL. It also links libxml2, whose usual
  # build would bring 40 MB of ICU.
  CONDA_PINNED_PACKAGES="icu<0" MAMBA_PINNED_PACKAGES="icu<0" create_environment "$tools" \
    "${packages[@]}" "$sysroot=$glibc" "libarchive=*=lgpl*" auditwheel ccache patchelf wheel
}

build_wheel() {
  local version=$1 packages
  local work=$wheel_dir/$version
  mapfile -t packages < <(packages_under Bindings)
  create_environment "$work/env" "python=$version" pip "${packages[@]}"

  echo "Compiling kernel-bench for Python $version (a few minutes for the first version)" >&2
  rm -rf "$work"/{build,plain,repaired}
  # An active environment's compiler, flags and libraries must stay out of the wheel. Only the
  # bindings depend on the version, so ccache has all the rest from the first.
  local clean=(env -i PATH="$work/env/bin:$tools/bin:/usr/bin:/bin" PYTHONNOUSERSITE=1
    CCACHE_DIR="$wheel_dir/ccache" CCACHE_BASEDIR="$work/build"
    CMAKE_BUILD_PARALLEL_LEVEL="$jobs")
  quietly "${clean[@]}" CXX=g++ python -m pip wheel "$root" --wheel-dir "$work/plain" \
    --no-build-isolation --no-deps --no-index --no-cache-dir \
    --config-settings=build-dir="$work/build" \
    --config-settings=cmake.define.CMAKE_PREFIX_PATH="$tools" \
    --config-settings=cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache \
    --config-settings=cmake.define.KERNEL_BENCH_MANYLINUX=ON
  quietly "${clean[@]}" auditwheel repair "$work"/plain/*.whl --wheel-dir "$work/repaired" \
    --plat "manylinux_${glibc/./_}_$(uname -m)" --only-plat
  quietly "${clean[@]}" "$tools/bin/python" "$root/scripts/utils/add_licenses.py" \
    "$work"/repaired/*.whl "$root/wheelhouse" "$tools" "$work/env"
  ls "$root"/wheelhouse/kernel_bench-*-cp"${version/./}"-*.whl
}

(($#)) || set -- "$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')"
for version in "$@"; do
  if [[ ! $version =~ ^3\.[1-9][0-9]$ ]]; then
    echo "build_wheel.sh: '$version' is not a Python version such as 3.10" >&2
    exit 2
  fi
done
create_tools
for version in "$@"; do
  build_wheel "$version"
done
