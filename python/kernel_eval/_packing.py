"""Carries a plugin's parts to the workers, as pickles. Nothing ever comes back that way."""

import base64
import io
import pkgutil
import sys
import threading
from types import ModuleType
from typing import Any

import cloudpickle

from kernel_eval import base

# cloudpickle keeps one list, for the whole process, of the modules that go by value.
_BY_VALUE_LOCK = threading.Lock()
_TRUSTED_PARTS = (
    base.TaskLoader,
    base.CaseLoader,
    base.GoldenLoaderBase,
    base.CorrectnessChecker,
    base.ScoringScheme,
)


class _PartPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, obj: Any) -> Any:
        # Such as torch.ops and its namespaces.
        if isinstance(obj, ModuleType) and type(obj) is not ModuleType:
            return pkgutil.resolve_name, (obj.__name__,)
        return super().reducer_override(obj)


def pack_for_reference(part: Any) -> str:
    """The worker imports its module, unless it was defined in a script or a function."""
    with _BY_VALUE_LOCK:
        _PartPickler(file := io.BytesIO()).dump(part)
    return base64.b64encode(file.getvalue()).decode()


class _MatcherPickler(_PartPickler):
    def __init__(self, file: io.BytesIO, private: list[str]) -> None:
        super().__init__(file)
        self._private = private

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, ModuleType) and obj.__name__ in self._private:
            raise TypeError(
                f"it names the module {obj.__name__}, all of which the submission would see; "
                f"write `from {obj.__name__} import ...` instead"
            )
        kind = obj if isinstance(obj, type) else type(obj)
        if kind.__module__ in self._private and issubclass(kind, _TRUSTED_PARTS):
            if kind is not obj or hasattr(kind, "load_ai_operator"):
                raise TypeError(f"the submission must not see its {kind.__name__}")
            # As a rule it is named in an annotation, for which its base class does as well.
            name = next(part.__name__ for part in _TRUSTED_PARTS if issubclass(kind, part))
            return getattr, (base, name)
        return super().reducer_override(obj)


def pack_for_candidate(matcher: Any, plugin_modules: set[str]) -> str:
    """Holds the matcher's code and the values that it names, and no more of these modules."""
    private = [name for name in sys.modules.copy() if name.split(".")[0] in plugin_modules]
    file = io.BytesIO()
    with _BY_VALUE_LOCK:
        already = cloudpickle.list_registry_pickle_by_value()
        modules = [sys.modules[name] for name in private if name not in already]
        modules = [it for it in modules if it is sys.modules.get(it.__name__)]
        for module in set(modules):
            cloudpickle.register_pickle_by_value(module)
        try:
            _MatcherPickler(file, private).dump(matcher)
        finally:
            for module in set(modules):
                cloudpickle.unregister_pickle_by_value(module)
    return base64.b64encode(file.getvalue()).decode()
