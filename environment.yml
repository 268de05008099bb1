# The toolchain, libraries and PyTorch that the scripts install into .env/.
# Whatever decides a result or a finding is held to one release series; fixes still come in.
# scripts/build_wheel.sh reads the sections Compiler, Bindings and Libraries.
name: kernel-bench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - numpy=2
  - pyyaml=6
  - cloudpickle=3
  - pip
  - setuptools>=70.1
  # Compiler
  - gcc=12
  - gxx=12
  - binutils=2
  - make=4
  - cmake=4
  - ninja=1
  # Bindings
  - scikit-build-core=1
  - nanobind=2.12
  # Libraries
  - libhwy=1.3
  - yaml=0.2
  - nlohmann_json=3.12
  - cli11=2.7
  - fmt=12
  - xxhash=0.8
  - libarchive=3.8
  - openssl=3
  - libseccomp=2.6
  - libsqlite=3
  - cpp-httplib=0.43
  # Tests and checks
  - gtest=1.17
  - rapidcheck=2023
  - pytest=9
  - pytest-xdist=3
  - ray-core=2.54
  - jsonschema=4
  - ruff=0.16
  - mypy=1.20
  - clang-format=22
  - clang-tools=22
  # For the compiler headers that clang-tidy reads.
  - clang-22
