#!/usr/bin/env bash
# Builds self-contained wheels into wheelhouse/:  build_wheel.sh [PYTHON_VERSION...]
# With no version, as in 3.10, it builds for the python3 on PATH.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

# The first with renameat2 and memfd_create.
glibc=2.28

# The compiler, the build tools and the libraries are those that the tests run with.
mapfile -t packages < <(sed -n '/# Build$/,/# Tests/s/^  - //p' "$root/environment.yml")
sysroot=sysroot_linux-64
[[ $(uname -m) == aarch64 ]] && sysroot=sysroot_linux-aarch64
packages+=("$sysroot=$glibc" pip auditwheel patchelf)
# The other build links LZO, which is under the GPL.
packages+=("libarchive=*=lgpl*")

build_wheel() {
  local version=$1
  local work=$root/build/wheel/$version
  local wanted=("python=$version" "${packages[@]}")
  if [[ ! -f $work/packages || $(<"$work/packages") != "${wanted[*]}" ]]; then
    local manager
    manager=$(find_package_manager)
    echo "Creating $work/env with $(basename "$manager")" >&2
    rm -rf "$work"
    # libarchive links libxml2, whose usual build would bring 40 MB of ICU.
    CONDA_PINNED_PACKAGES="icu<0" MAMBA_PINNED_PACKAGES="icu<0" \
      quietly "$manager" create --yes --prefix "$work/env" --override-channels \
        --channel conda-forge "${wanted[@]}"
    echo "${wanted[*]}" >"$work/packages"
  fi

  echo "Compiling kernel-bench for Python $version (a few minutes)" >&2
  rm -rf "$work/dist"
  # An active environment's compiler, flags and libraries must stay out of the wheel.
  local clean=(env -i PATH="$work/env/bin:/usr/bin:/bin" PYTHONNOUSERSITE=1
    CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}")
  quietly "${clean[@]}" CXX=g++ python -m pip wheel "$root" --wheel-dir "$work/dist" \
    --no-build-isolation --no-deps --no-index --no-cache-dir \
    --config-settings=build-dir="$work/build" \
    --config-settings=cmake.define.KERNEL_BENCH_MANYLINUX=ON
  quietly "${clean[@]}" auditwheel repair "$work"/dist/*.whl --wheel-dir "$root/wheelhouse" \
    --plat "manylinux_${glibc/./_}_$(uname -m)" --only-plat
  ls "$root"/wheelhouse/kernel_bench-*-cp"${version/./}"-*.whl
}

(($#)) || set -- "$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')"
for version in "$@"; do
  if [[ ! $version =~ ^3\.[1-9][0-9]$ ]]; then
    echo "build_wheel.sh: '$version' is not a Python version such as 3.10" >&2
    exit 2
  fi
done
for version in "$@"; do
  build_wheel "$version"
done
