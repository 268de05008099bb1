"""The built-in parts. Each calls the part of the C++ core that its `native_name` names."""

from kernel_eval.benches.cann import *  # noqa: F403
