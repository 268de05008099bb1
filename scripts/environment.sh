# Sourced by the other scripts. Keeps .env/ and the kernel-bench in it up to date.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Where to keep an environment that belongs at this path in the checkout. A blank in its path would
# break conda's compilers and scripts, so it then lives elsewhere.
environment_place() {
  local place=$root/$1
  if [[ $place == *[[:space:]]* ]]; then
    place=${XDG_DATA_HOME:-$HOME/.local/share}/kernel-bench/$(sha256sum <<<"$place" | cut -c1-16)
  fi
  echo "$place"
}

env_dir=$(environment_place .env)
build_dir=$root/build/dev
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

find_package_manager() {
  local name
  for name in micromamba mamba conda "$root/.micromamba/bin/micromamba"; do
    command -v "$name" && return
  done
  local platform=linux-64
  [[ $(uname -m) == aarch64 ]] && platform=linux-aarch64
  echo "Fetching micromamba into $root/.micromamba" >&2
  mkdir -p "$root/.micromamba"
  curl -fsSL "https://micro.mamba.pm/api/micromamba/$platform/latest" |
    tar -xj -C "$root/.micromamba" bin/micromamba || return
  echo "$root/.micromamba/bin/micromamba"
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  exit 3
}

# The packages in these sections of environment.yml, or all of them.
packages_under() {
  local IFS='|'
  awk -v wanted="^(${*:-.*})$" '/^dependencies:/ { on = 1 } /^  # / { section = $2 }
    on && section ~ wanted && sub(/^  - /, "")' "$root/environment.yml"
}

# create_environment PREFIX PACKAGE...: does nothing if it is there with these packages.
create_environment() {
  # An environment cannot be moved. Its record is made last, so an interrupted set-up starts again.
  local wanted="$*" prefix=$1 manager
  shift
  [[ -f $prefix/packages && $(<"$prefix/packages") == "$wanted" ]] && return
  if [[ $prefix == *[[:space:]]* ]]; then
    echo "Conda's tools cannot work in '$prefix'. Set XDG_DATA_HOME to a path without blanks." >&2
    exit 3
  fi
  manager=$(find_package_manager) || {
    echo "Cannot fetch micromamba, which takes curl, tar and bzip2." \
      "Install micromamba, mamba or conda, and run this again." >&2
    exit 3
  }
  echo "Creating $prefix with $(basename "$manager")" >&2
  rm -rf "$prefix"
  quietly "$manager" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$wanted" >"$prefix/packages"
}

install_product() {
  local stamp=$env_dir/installed.stamp
  if [[ -f $stamp && -d $build_dir ]] &&
    [[ -z $(cd "$root" && find src cmake web python/bindings CMakeLists.txt pyproject.toml \
      examples/{direct_launch,tilelang_cann,triton_ascend}_example -newer "$stamp" -print -quit) ]]; then
    return
  fi
  # A new environment has no stamp, and may have another compiler.
  [[ -f $stamp || -f $stamp.new ]] || rm -rf "$build_dir" "$root"/build/{asan,tsan}
  echo "Compiling kernel-bench (a few minutes the first time)" >&2
  touch "$stamp.new"
  # Another active environment's compiler, flags and libraries must stay out of this build.
  quietly env -i PATH="$env_dir/bin:/usr/bin:/bin" PYTHONNOUSERSITE=1 CXX=g++ \
    CMAKE_BUILD_PARALLEL_LEVEL="$jobs" \
    python -m pip --isolated install --no-build-isolation --no-deps --no-index --editable "$root" \
    --config-settings=build-dir="$build_dir" \
    --config-settings=build.targets=_core \
    --config-settings=cmake.define.KERNEL_BENCH_TESTS=ON
  mv "$stamp.new" "$stamp"
}

use_own_environment() {
  # Two scripts may be started at once.
  mkdir -p "$root/build"
  exec 9>"$root/build/setup.lock"
  flock 9
  local packages
  mapfile -t packages < <(packages_under)
  create_environment "$env_dir" "${packages[@]}"
  [[ $root/.env -ef $env_dir ]] || { rm -rf "$root/.env" && ln -s "$env_dir" "$root/.env"; }
  # Another Python's packages must not stand in for this one's.
  export PATH=$env_dir/bin:$PATH PYTHONNOUSERSITE=1
  install_product
  exec 9>&-
}

# An active environment that has the product, such as one with torch_npu, is used as it is.
use_any_environment() {
  local found
  found=$(command -v kernel-bench) || found=$env_dir/bin/kernel-bench
  if [[ $(realpath -m "$found") == "$(realpath -m "$env_dir/bin/kernel-bench")" ]]; then
    use_own_environment
  fi
}
