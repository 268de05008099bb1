"""Tells the judge where Python, its packages and kernel-bench are."""

import functools
import importlib.util
import os
import sys


def _package_paths(name: str) -> list[str]:
    """Where a package would be imported from, without importing it."""
    spec = importlib.util.find_spec(name)
    if spec is None:
        return []
    if spec.submodule_search_locations:
        return list(spec.submodule_search_locations)
    return [spec.origin] if spec.origin else []


def places() -> dict[str, object]:
    """For an interpreter that has just started: a submission may read all that is on its path."""
    # Python puts the script's directory first, or for -m the current one. Workers cannot import
    # from there and must not be shown it, and a cann_bench in it is not an installed one.
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    return {
        "python": sys.executable,
        "package": os.path.dirname(__file__),
        "import_paths": [sys.prefix, sys.base_prefix, *filter(None, sys.path)],
        "torch": _package_paths("torch"),
        "installed_submission": _package_paths("cann_bench"),
    }


@functools.cache
def fresh_places() -> dict[str, object]:
    """For a script, which may have put anything on its own path."""
    import ast
    import subprocess

    text = subprocess.check_output([sys.executable, "-m", __name__], text=True)
    found: dict[str, object] = ast.literal_eval(text.splitlines()[-1])
    return found


if __name__ == "__main__":
    print(ascii(places()))
