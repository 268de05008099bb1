"""The `kernel-bench` command: hands the C++ core its arguments, and says where things are."""

import importlib.util
import os
import sys

from kernel_eval import _core


def _package_paths(name: str) -> list[str]:
    """Where a package would be imported from, without importing it."""
    spec = importlib.util.find_spec(name)
    if spec is None:
        return []
    if spec.submodule_search_locations:
        return list(spec.submodule_search_locations)
    return [spec.origin] if spec.origin else []


def main() -> int:
    # Python puts the script's directory first, or for -m the current one. Workers cannot import
    # from there and must not be shown it, and a cann_bench in it is not an installed one.
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    module_paths = [path for path in sys.path if path]
    return _core.main(
        arguments=[os.fsencode(argument) for argument in sys.argv[1:]],
        python=sys.executable,
        package=os.path.dirname(__file__),
        import_paths=[sys.prefix, sys.base_prefix, *module_paths],
        torch=_package_paths("torch"),
        installed_submission=_package_paths("cann_bench"),
    )


if __name__ == "__main__":
    sys.exit(main())
