#!/usr/bin/env bash
# Fails if two headers define a type of the same name. The modules share one namespace but not one
# translation unit, so the compiler accepts that, and the linker then mixes up their members.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
twice=$(find src -name '*.hpp' -print0 |
  xargs -0 sed -nE 's/^(struct|class|enum class) (\w+)( final)? [{:].*/\2/p' | sort | uniq -d)
[[ -z $twice ]] && exit
echo "Defined in more than one header:" $twice >&2
exit 1
