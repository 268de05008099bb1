#!/usr/bin/env bash
# Compiles every .cpp file under csrc/ into one library, and packs it with cann_bench/ as a wheel.
# Nothing here includes or imports PyTorch, which would turn a second into half a minute.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
rm -rf build dist
mkdir -p build dist
cp -r cann_bench build/

shopt -s globstar
# Not -ffast-math: the cases hold Inf and NaN.
${CXX:-g++} -std=c++20 -O3 -march=native -fno-math-errno -fopenmp -fPIC -shared -Wl,-z,defs \
    -Icsrc csrc/**/*.cpp -o build/cann_bench/libkernels.so

cd build
platform=linux_$(uname -m)
metadata=cann_bench-0.1.0.dist-info
mkdir $metadata
printf 'Metadata-Version: 2.1\nName: cann_bench\nVersion: 0.1.0\n' > $metadata/METADATA
printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-%s\n' "$platform" > $metadata/WHEEL
find cann_bench $metadata -type f -printf '"%p",,\n' > RECORD
mv RECORD $metadata/
python3 -I -S -m zipfile -c "../dist/cann_bench-0.1.0-py3-none-$platform.whl" cann_bench $metadata
