"""Evaluates a submission from a script or a training loop."""

import os
import signal
from collections.abc import Iterable
from typing import Any

from kernel_eval import _core
from kernel_eval._fields import plain
from kernel_eval._installation import fresh_places
from kernel_eval._plugins import load_plugin
from kernel_eval.results import Evaluation, evaluation_of

_Path = str | os.PathLike[str]
_Option = str | bool | float | Iterable[str | int] | None

# The flags that are no options, and what does their job.
_INSTEAD = {
    **dict.fromkeys(["reports_dir", "output", "eval_code"], "call save() on the result"),
    "junit": "call junit() on the result",
    "plugin": "the keyword is `plugins`",
    **dict.fromkeys(["resume", "ray", "remote"], "only the command has that"),
}


class Workers:
    """Keeps PyTorch loaded between calls of evaluate(). Nothing passes between submissions."""

    def __init__(self) -> None:
        self._kept: _core.KeptWorkers | None = _core.KeptWorkers(fresh_places())

    def close(self) -> None:
        """Calls that are under way keep them until they return."""
        kept, self._kept = self._kept, None
        if kept:
            kept.close()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _kept_by(workers: Workers | None) -> _core.KeptWorkers | None:
    if workers is None:
        return None
    if not isinstance(workers, Workers):
        raise _core.InputError(f"workers: expected a kernel_eval.Workers, not {workers!r}")
    if (kept := workers._kept) is None:
        raise _core.InputError("workers: they have been closed")
    return kept


def _path(name: str, value: Any) -> str:
    if not isinstance(value, str | bytes | os.PathLike):
        raise _core.InputError(f"{name}: expected a path, not {value!r:.100}")
    path = os.fsdecode(value)
    if not path:
        raise _core.InputError(f"{name}: the path is empty")
    if "\n" in path and not os.path.exists(path):
        raise _core.InputError(f"{name}: expected a path; write the code to a file first")
    return path


def _option(name: str, value: Any) -> Any:
    if name in _INSTEAD:
        raise _core.InputError(f"{name}: {_INSTEAD[name]}")
    # NumPy's and PyTorch's scalars and arrays.
    value = value.tolist() if hasattr(value, "tolist") else value
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes | dict)
    try:
        return plain(list(value) if is_many else value, strict=True)
    except TypeError:
        raise _core.InputError(f"{name}: {value!r:.100} is no text, number or list") from None


def evaluate(
    source_dir: _Path | None = None,
    *,
    task_dir: _Path | None = None,
    cache_dir: _Path | None = None,
    plugins: _Path | Iterable[_Path] | None = None,
    workers: Workers | None = None,
    verbose: bool = False,
    **options: _Option,
) -> Evaluation:
    """Does what `kernel-bench eval` does, but writes no report. Other threads run meanwhile.

    `options` are its flags, as in `operator="Exp", no_perf=True`. A submission that fails gives a
    result that says so. InputError is for what the command calls bad usage or input, and
    RuntimeError for a harness that cannot begin.
    """
    for plugin in [plugins] if isinstance(plugins, str | os.PathLike) else plugins or ():
        load_plugin(_path("plugins", plugin))
    paths = {"source_dir": source_dir, "task_dir": task_dir, "cache_dir": cache_dir}
    report, exit_status = _core.evaluate(
        fresh_places(),
        {name: _path(name, path) for name, path in paths.items() if path is not None},
        {name: _option(name, value) for name, value in options.items()},
        _kept_by(workers),
        bool(verbose),
        # A script that handles SIGINT itself keeps it.
        signal.getsignal(signal.SIGINT) is signal.default_int_handler,
    )
    return evaluation_of(report, exit_status)
