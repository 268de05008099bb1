"""Loads plugins. Every command passes through here, so it imports little."""

import importlib
import importlib.machinery
import importlib.util
import os
import sys
import threading
import zlib

from kernel_eval import _core

ENTRY_POINT = "kernel_eval.plugins"
_NO_PACKAGE = "the directory has no __init__.py; name the plugin's file"

# As --plugin takes them, with files made absolute.
given: list[str] = []
# The names of their modules, and of those of the installed plugins.
modules: list[str] = []
_installed_are_loaded = False
# A thread must not evaluate with a plugin that another is still loading.
_LOADING = threading.RLock()


def explain(error: BaseException) -> str:
    """The exception on the first line, then the frames of the plugin."""
    import traceback

    own = (os.path.dirname(__file__), os.path.dirname(importlib.__file__), "<frozen")
    frames = traceback.extract_tb(error.__traceback__)
    lines = traceback.format_list([it for it in frames if not it.filename.startswith(own)][-8:])
    return "\n".join([f"{type(error).__name__}: {error}", "".join(lines)]).rstrip()


def _add_to_path(directory: str) -> None:
    if directory not in sys.path:
        sys.path.append(directory)
    importlib.invalidate_caches()


def _import_file(path: str) -> str:
    """Like a script, it can import what lies beside it. Gives its module's name."""
    file = os.path.join(path, "__init__.py") if os.path.isdir(path) else path
    if not os.path.exists(file):
        raise ImportError(_NO_PACKAGE)
    _add_to_path(os.path.dirname(path))
    name = os.path.splitext(os.path.basename(path))[0]
    taken = name.isidentifier() and name != "__main__" and importlib.util.find_spec(name)
    if not (taken and taken.origin == file):
        name = f"kernel_eval_plugin_{zlib.crc32(os.fsencode(path)):08x}"
    if name not in sys.modules:
        loader = importlib.machinery.SourceFileLoader(name, file)
        spec = importlib.util.spec_from_file_location(name, file, loader=loader)
        assert spec
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return name


def _import_module(name: str) -> str:
    top = name.split(".")[0]
    if os.path.isdir(top) or os.path.isfile(top + ".py"):
        _add_to_path(os.getcwd())
    module = importlib.import_module(name)
    # Python takes any directory for a package, and there would be nothing in it to run.
    if getattr(module, "__file__", None) is None and hasattr(module, "__path__"):
        raise ImportError(_NO_PACKAGE)
    return module.__name__


def load_plugin(file_or_module: str | os.PathLike[str]) -> None:
    """Loads a Python file, package or module, or a .so, once and for the rest of the process."""
    load_all([os.fspath(file_or_module)])


def _load(name: str) -> None:
    is_file = os.sep in name or name.endswith((".py", ".so")) or os.path.isfile(name)
    if is_file:
        name = os.path.abspath(name)
        if not os.path.exists(name):
            raise _core.InputError(f"plugin {name}: no such file")
    if name in given:
        return
    if name.endswith(".so"):
        _core.load_native_plugin(name)
    else:
        try:
            modules.append(_import_file(name) if is_file else _import_module(name))
        except (Exception, SystemExit) as error:
            raise _core.InputError(f"loading the plugin {name} raised {explain(error)}") from error
    given.append(name)


def _may_have_entry_points() -> bool:
    """Importing importlib.metadata takes longer than most commands do."""
    for directory in filter(os.path.isdir, sys.path):
        for name in os.listdir(directory) if os.access(directory, os.R_OK) else []:
            file = os.path.join(directory, name, "entry_points.txt")
            if name.endswith("-info") and os.access(file, os.R_OK):
                with open(file, "rb") as declared:
                    if ENTRY_POINT.encode() in declared.read():
                        return True
    return False


def _load_installed() -> None:
    global _installed_are_loaded
    if _installed_are_loaded:
        return
    # Set first, since an installed plugin may itself load one.
    _installed_are_loaded = True
    if not _may_have_entry_points():
        return
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINT), key=lambda it: it.name):
        try:
            if callable(loaded := entry.load()):
                loaded()
        except (Exception, SystemExit) as error:
            _installed_are_loaded = False
            raise _core.InputError(
                f"loading the installed plugin {entry.name} ({entry.value}) raised {explain(error)}"
            ) from error
        modules.append(entry.module)


def load_all(names: list[str]) -> bool:
    """Gives whether there is anything besides the built-in parts."""
    with _LOADING:
        _load_installed()
        for name in names:
            _load(name)
    return bool(given or modules) or "kernel_eval.registry" in sys.modules
