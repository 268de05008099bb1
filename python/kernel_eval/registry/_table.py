"""The parts that Python has registered. The judge lays them over those of the C++ core."""

import sys
from typing import Any, NamedTuple

from kernel_eval import _core


class Entry(NamedTuple):
    part: Any
    # The module that registered it.
    module: str
    # As in "the checker 'close' of /bench/plugin.py".
    label: str


def registrant() -> dict[str, Any]:
    """The globals of the nearest caller outside this package."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("kernel_eval.registry"):
        frame = frame.f_back
    return frame.f_globals


class Table:
    def __init__(self, kind: str, *methods: str) -> None:
        """A part must have one of the `methods`."""
        self.kind = kind
        self.entries: dict[str, Entry] = {}
        self._methods = methods

    def add(self, name: str, part: Any) -> None:
        if not isinstance(name, str) or not name:
            raise TypeError(f"the name of a {self.kind} must be a string, not {name!r}")
        if not any(hasattr(part, method) for method in self._methods):
            raise TypeError(f"{part!r} is no {self.kind}: it has no {self._methods[0]}")
        caller = registrant()
        module = caller.get("__name__", "")
        label = f"the {self.kind} '{name}' of {caller.get('__file__', module)}"
        self.entries[name] = Entry(part, module, label)

    def names(self) -> list[str]:
        return sorted({*self.entries, *_core.native_names()[self.kind]})

    def find(self, name: str) -> Any:
        """None for a part of the core."""
        if name not in self.names():
            raise _core.InputError(
                f"unknown {self.kind} '{name}'; known: {', '.join(self.names())}"
            )
        return self.entries[name].part if name in self.entries else None

    def get(self, name: str, *bindings: Any) -> Any:
        """For a part of the core, the binding of that name, or else a subclass of the first."""
        if (part := self.find(name)) is not None:
            return part
        for binding in bindings:
            if binding.native_name == name:
                return binding
        return type(bindings[0].__name__, bindings[:1], {"native_name": name})


BENCHES = Table("bench", "task_loader")
TASK_LOADERS = Table("task loader", "list_tasks")
CASE_LOADERS = Table("case loader", "scan_all", "scan_by_task")
GOLDEN_LOADERS = Table("golden loader", "get_golden_function")
MATCHERS = Table("matcher", "load_ai_operator")
CHECKERS = Table("checker", "check")
SCHEMES = Table("scoring scheme", "aggregate_operator_scores")
TABLES = [BENCHES, TASK_LOADERS, CASE_LOADERS, GOLDEN_LOADERS, MATCHERS, CHECKERS, SCHEMES]
