#!/usr/bin/env bash
# Renders a JSON report again:  gen_report.sh [--json|-j] FILE [--template|-t TEMPLATE]
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../environment.sh"

use_any_environment
exec kernel-bench report "$@"
