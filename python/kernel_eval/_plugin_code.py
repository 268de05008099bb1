"""Tells which files are a plugin's. A submission must read none: they may well hold goldens."""

import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path


def _places_of(top_name: str) -> list[Path]:
    """The directories of a top-level package, or the file of a module."""
    attributes = getattr(sys.modules.get(top_name), "__dict__", {})
    places = attributes.get("__path__") or [attributes.get("__file__")]
    return [Path(place).absolute() for place in places if isinstance(place, str)]


def _is_library(directory: Path) -> bool:
    """Whether it holds installed packages or programs, which the candidate's worker needs."""
    programs = [*os.get_exec_path(), os.path.dirname(sys.executable), sys.prefix, sys.base_prefix]
    return (
        directory in map(Path, programs)
        or any((directory / name).exists() for name in ("kernel_eval", "torch", "os.py"))
        or next(directory.glob("*.dist-info"), None) is not None
    )


class PluginCode:
    def __init__(self, modules: Iterable[str], libraries: Iterable[str]) -> None:
        """`modules` are plugins, or have registered or defined parts."""
        tops = {name.split(".")[0] for name in modules} - {"kernel_eval", "builtins"}
        homes = {place.parent for top in tops for place in _places_of(top)}
        homes = {home for home in homes if not _is_library(home)}
        if homes:
            for name in [name for name in sys.modules.copy() if "." not in name]:
                if name not in ("cann_bench", "__main__") and any(
                    it.parent in homes for it in _places_of(name)
                ):
                    tops.add(name)
        # The names of the top-level modules and packages.
        self.modules = tops
        self._homes = homes
        self._places = sorted(
            {place for top in tops for place in _places_of(top)} | set(map(Path, libraries))
        )

    def private_paths(self) -> list[str]:
        compiled = [
            file
            for place in self._places
            for file in (place.parent / "__pycache__").glob(f"{place.stem}.*.pyc")
        ]
        # An installed submission could not be found in a directory that cannot be listed.
        homes = [home for home in self._homes if not any(home.glob("cann_bench*"))]
        return sorted(map(str, [*self._places, *compiled, *homes]))

    def digest(self) -> str:
        """The same on every machine."""
        files = [it for place in self._places for it in [place, *place.rglob("*.py")]]
        sums = sorted(hashlib.sha256(it.read_bytes()).digest() for it in files if it.is_file())
        return hashlib.sha256(b"".join(sums)).hexdigest()[:12] if sums else ""
