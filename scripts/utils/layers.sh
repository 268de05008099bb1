#!/usr/bin/env bash
# Fails if a module includes one that it does not link in CMakeLists.txt, directly or through
# another. All of src/ is on the include path, so the compiler would accept that.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
grep -rnE '^#include "\w+/' src --include='*.[ch]pp' | awk '
  NR == FNR && sub(/^kernel_bench_module\(/, "") {
    sees[$1] = " " $1 " "
    for (i = 2; i <= NF; ++i) {
      link = $i
      sub(/\)$/, "", link)
      if (!sub(/^kb_/, "", link)) continue
      if (link in sees) sees[$1] = sees[$1] sees[link]
      else { print "CMakeLists.txt: " $1 " links " link ", which is not above it"; failed = 1 }
    }
  }
  NR != FNR {
    split($1, path, "/"); split($2, header, /["\/]/)
    if (header[2] in sees && !index(sees[path[2]], " " header[2] " ")) {
      print $0 ": " path[2] " does not link " header[2]; failed = 1
    }
  }
  END { exit failed }' CMakeLists.txt - >&2
