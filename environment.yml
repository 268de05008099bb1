# The toolchain, libraries and PyTorch that the scripts install into .env/.
name: kernel-bench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - numpy
  - pyyaml
  - pip
  - setuptools
  # Build
  - gcc=12
  - gxx=12
  - binutils
  - make
  - cmake>=3.25
  - ninja
  - scikit-build-core
  - nanobind=2.12
  # Libraries
  - libhwy=1.3
  - yaml=0.2
  - nlohmann_json=3.12
  - cli11
  - fmt
  - xxhash
  - libarchive
  - openssl=3
  - libseccomp
  # Tests and checks
  - gtest
  - rapidcheck
  - pytest
  - pytest-xdist
  - ruff
  - mypy
  - clang-format=22
  - clang-tools=22
  # For the compiler headers that clang-tidy reads.
  - clang-22
