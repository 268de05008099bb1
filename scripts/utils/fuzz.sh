#!/usr/bin/env bash
# Fuzzes the parsers of what a submission controls:  fuzz.sh BUILD_DIR [SECONDS]
# Without SECONDS for each target, it makes a short seeded run of a fixed length.
set -euo pipefail
if (($# < 1 || $# > 2)) || [[ ! ${2:-1} =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: fuzz.sh BUILD_DIR [SECONDS]" >&2
  exit 2
fi
source "$(dirname "${BASH_SOURCE[0]}")/../environment.sh"
out=$(realpath -m "$1")/fuzz
mkdir -p "$out"

# One translation unit, since most of the time goes into library headers. outputs.cpp also refers
# to a running worker, which no target reaches, so those symbols stay unresolved.
printf '#include "%s.cpp"\n' base/{error,files,text} tensor/{dtype,tensor} worker/reply \
  judge/outputs submission/{diagnostics,wheel} profile/{ascend_timeline,attribution} \
  profile/{built_in_operators,decimal,file_tree,json_scanner,kernel_summary,kernel_table} \
  profile/{kineto_trace,trace_view} ../tests/fuzz/fuzzer >"$out/all.cpp"
gcc=$env_dir/bin/g++
"$env_dir/bin/clang++-22" -std=c++20 -gline-tables-only -D_GLIBCXX_ASSERTIONS \
  --sysroot="$("$gcc" -print-sysroot)" \
  --gcc-install-dir="$(dirname "$("$gcc" -print-libgcc-file-name)")" \
  --ld-path="$env_dir/bin/ld" \
  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -no-pie -Wl,--unresolved-symbols=ignore-in-object-files -I"$root/src" -isystem "$env_dir/include" \
  "$out/all.cpp" -o "$out/fuzzer" -L"$env_dir/lib" -Wl,-rpath,"$env_dir/lib" -larchive -lfmt

if (($# == 2)); then
  corpus=$out/corpus
  length=(-max_total_time="$2")
else
  corpus=$out/seeded
  length=(-seed=1 -runs=5000)
  rm -rf "$corpus"
fi
"$env_dir/bin/python" "$root/tests/fuzz/seeds.py" "$corpus"
for target in reply wheel log profile table kineto; do
  # Writing files to a disk would take most of the time.
  TMPDIR=/dev/shm FUZZ_TARGET=$target "$out/fuzzer" "${length[@]}" -timeout=20 -max_len=16384 \
    -artifact_prefix="$out/$target-" "$corpus/$target" 2>"$out/$target.log" || {
    tail -n 60 "$out/$target.log" >&2
    exit 1
  }
  echo "$target: $(tail -n 1 "$out/$target.log")"
done
