"""Reads what a submission would export from its sources, for one that cannot be built here."""

import ast
import contextlib
import inspect
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import torch

from kernel_eval.worker.signatures import Signature

_SUFFIXES = (".py", ".cpp", ".cc", ".cxx", ".h", ".hpp", ".asc", ".cce")
_LITERAL = r'"(?:[^"\\\n]|\\.)*"'
_STRING_OR_COMMENT = re.compile(rf"({_LITERAL})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_DEFINITION = re.compile(rf"\.def(?:ine)?\s*\(\s*((?:{_LITERAL}\s*)+)")


def _signature(arguments: ast.arguments) -> inspect.Signature:
    kinds = inspect.Parameter
    groups = [
        (kinds.POSITIONAL_ONLY, arguments.posonlyargs),
        (kinds.POSITIONAL_OR_KEYWORD, arguments.args),
        (kinds.KEYWORD_ONLY, arguments.kwonlyargs),
        (kinds.VAR_KEYWORD, [arguments.kwarg] if arguments.kwarg else []),
    ]
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = dict(zip(reversed(positional), reversed(arguments.defaults), strict=False))
    defaults |= {
        k: v for k, v in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if v
    }
    return inspect.Signature(
        [
            inspect.Parameter(it.arg, kind, default=defaults.get(it, kinds.empty))
            for kind, group in groups
            for it in group
        ]
    )


def _top_level(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        if isinstance(node, ast.If | ast.Try | ast.ExceptHandler | ast.With):
            yield from _top_level(ast.iter_child_nodes(node))
        else:
            yield node


class Sources:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._modules: dict[Path, dict[str, Signature]] = {}
        self.problems: list[str] = []

    def functions(self) -> dict[str, Signature]:
        defined = self._module(self._directory / "cann_bench")
        return {name: signature for name, signature in defined.items() if name[0] != "_"}

    def operators(self) -> dict[str, list[torch.FunctionSchema]]:
        operators: dict[str, list[torch.FunctionSchema]] = {}
        for file, text in self._schema_texts():
            try:
                schema = torch._C.parse_schema(text)
            except RuntimeError:
                self.problems.append(f"{self._relative(file)}: PyTorch refuses the schema '{text}'")
                continue
            namespace, _, name = schema.name.rpartition("::")
            if namespace in ("", "cann_bench"):
                operators.setdefault(name, []).append(schema)
        return operators

    def _relative(self, file: Path) -> str:
        return ascii(os.path.relpath(file, self._directory))[1:-1]

    def _schema_texts(self) -> Iterator[tuple[Path, str]]:
        for top in ["cann_bench", "csrc"]:
            for file in sorted((self._directory / top).rglob("*")):
                if file.suffix not in _SUFFIXES or not file.is_file():
                    continue
                code = file.read_text(errors="replace")
                if file.suffix != ".py":
                    code = _STRING_OR_COMMENT.sub(lambda match: match[1] or "", code)
                for literals in _DEFINITION.findall(code) if "cann_bench" in code else []:
                    text = "".join(it[1:-1] for it in re.findall(_LITERAL, literals))
                    if "->" in text:
                        yield file, text.replace('\\"', '"')

    def _module(self, place: Path) -> dict[str, Signature]:
        """The names that the Python module or package defines, or imports from its own package."""
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if file in self._modules:
            return self._modules[file]
        names = self._modules[file] = {}
        try:
            with contextlib.suppress(FileNotFoundError):
                for node in _top_level(ast.parse(file.read_bytes()).body):
                    names |= self._names_bound(node, file)
        except SyntaxError as error:
            self.problems.append(f"{self._relative(file)}:{error.lineno}: {error.msg}")
        except ValueError as error:  # Before Python 3.12, for a file saved as UTF-16.
            self.problems.append(f"{self._relative(file)}: {error}")
        return names

    def _names_bound(self, node: ast.AST, file: Path) -> dict[str, Signature]:
        match node:
            case ast.FunctionDef(name=name, args=arguments):
                return {name: _signature(arguments)}
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Attribute() | ast.Call()):
                return {name: None}
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other)):
                return {name: self._modules[file].get(other)}
            case ast.ImportFrom(module=str(module), names=aliases, level=level):
                if level == 0 and module.split(".")[0] != "cann_bench":
                    return {}
                start = file.parents[level - 1] if level else self._directory
                there = self._module(start.joinpath(*module.split(".")))
                if aliases[0].name == "*":
                    return there
                return {it.asname or it.name: there.get(it.name) for it in aliases}
        return {}
