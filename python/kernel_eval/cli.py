"""The `kernel-bench` command: hands the C++ core its arguments, and says where things are."""

import contextlib
import sys

from kernel_eval import _core
from kernel_eval._installation import places


def main() -> int:
    # What a plugin prints must not end up in the JSON that a command prints.
    with contextlib.redirect_stdout(sys.stderr):
        return _core.main(sys.argv[1:], places())


if __name__ == "__main__":
    sys.exit(main())
