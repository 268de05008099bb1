"""Evaluates a submission from a script or a training loop."""

import os
import signal
import threading
from collections.abc import Iterable, Sequence

from kernel_eval import _core
from kernel_eval._fields import plain
from kernel_eval._installation import fresh_places
from kernel_eval._plugins import load_plugin
from kernel_eval.results import Evaluation, evaluation_of

_Path = str | os.PathLike[str]
_Option = str | bool | float | Sequence[str | int] | None


class Workers:
    """Keeps PyTorch loaded between calls of evaluate(). Nothing passes between submissions."""

    def __init__(self) -> None:
        self._kept = _core.KeptWorkers(fresh_places())

    def close(self) -> None:
        self._kept.close()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def evaluate(
    source_dir: _Path | None = None,
    *,
    task_dir: _Path | None = None,
    cache_dir: _Path | None = None,
    plugins: _Path | Iterable[_Path] = (),
    workers: Workers | None = None,
    verbose: bool = False,
    **options: _Option,
) -> Evaluation:
    """Does what `kernel-bench eval` does, but writes no report. Other threads run meanwhile.

    `options` are its flags, as in `operator="Exp", no_perf=True`. A submission that fails gives a
    result that says so. InputError is for what the command calls bad usage or input, and
    RuntimeError for a harness that cannot begin.
    """
    for plugin in [plugins] if isinstance(plugins, str | os.PathLike) else plugins:
        load_plugin(plugin)
    paths = {"source_dir": source_dir, "task_dir": task_dir, "cache_dir": cache_dir}
    given = {name: os.fspath(path) for name, path in paths.items() if path is not None}
    if empty := [name for name, path in given.items() if not path]:
        raise _core.InputError(f"{empty[0]}: the path is empty")
    # A script that handles SIGINT itself keeps it.
    hears_keyboard = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    report = _core.evaluate(
        fresh_places(),
        given,
        plain(options, strict=True),
        workers._kept if workers else None,
        verbose,
        hears_keyboard,
    )
    if report is None:
        raise KeyboardInterrupt
    return evaluation_of(report)
