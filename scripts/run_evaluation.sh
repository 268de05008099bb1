#!/usr/bin/env bash
# Builds, checks, times and scores a submission:  run_evaluation.sh [SOURCE] [FLAG...]
# The flags are those of `kernel-bench eval`; -a or --action picks list, info or config instead.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

action=eval
arguments=()
while (($#)); do
  case $1 in
    -a | --action) action=${2-} && shift ;;
    --action=*) action=${1#*=} ;;
    *) arguments+=("$1") ;;
  esac
  shift || true
done
if [[ ! $action =~ ^(eval|list|info|config)$ ]]; then
  echo "run_evaluation.sh: --action: '$action' is not eval, list, info or config" >&2
  exit 2
fi

use_any_environment
exec kernel-bench "$action" ${arguments[@]+"${arguments[@]}"}
