"""Cuts mc2_call_candidate out of a golden file, since it must run beside the candidate."""

import ast
import symtable
from pathlib import Path

CALL_HOOK = "mc2_call_candidate"
GOLDEN_HOOK = "mc2_distributed_golden"

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class _Statement:
    """One at the top of the file, with the global names that it sets, changes and reads."""

    def __init__(self, node: ast.stmt) -> None:
        self.node = node
        self.text = ast.unparse(node)
        table = symtable.symtable(self.text, CALL_HOOK, "exec")
        symbols = table.get_symbols()
        self.imports = {it.get_name() for it in symbols if it.is_imported()}
        self.sets = {it.get_name() for it in symbols if it.is_assigned()} | self.imports
        self.reads = _globals_read(table)
        # As in `TABLE[key] = value` and `TABLE.update(more)`.
        self.changes = set() if isinstance(node, _DEFINITIONS) else _names_changed(node)


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    is_top = table.get_type() == "module"
    symbols = [it for it in table.get_symbols() if is_top or it.is_global()]
    own = {it.get_name() for it in symbols if it.is_referenced()}
    return own.union(*map(_globals_read, table.get_children()))


def _names_changed(statement: ast.stmt) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Subscript(value=owner, ctx=ast.Store())
                | ast.Attribute(value=owner, ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)))
            ):
                while isinstance(owner, ast.Subscript | ast.Attribute):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    names.add(owner.id)
    return names


def _applies_to_all(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and (
        node.module == "__future__" or node.names[0].name == "*"
    )


def _refuse_neighbours(statement: ast.stmt, directory: Path) -> None:
    for node in ast.walk(statement):
        modules = [it.name for it in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            modules = [node.module]
        for name in (module.partition(".")[0] for module in modules):
            if (directory / f"{name}.py").exists() or (directory / name / "__init__.py").exists():
                raise ImportError(
                    f"{CALL_HOOK} runs beside the candidate, which must not see the task's module "
                    f"{name}; define what it needs in golden.py"
                )


def call_hook_source(file: Path) -> str:
    """The hook and the statements that it depends on, without comments."""
    statements = [_Statement(node) for node in ast.parse(file.read_bytes(), str(file)).body]
    # A call such as torch.manual_seed() changes an imported module, and is the golden's business.
    imported = {name for statement in statements for name in statement.imports}
    needed, count = {CALL_HOOK}, 0
    while count != len(needed):
        count = len(needed)
        kept = [
            it
            for it in statements
            if (it.sets | (it.changes - imported)) & needed or _applies_to_all(it.node)
        ]
        needed = needed.union(*(it.reads for it in kept))
    if any(GOLDEN_HOOK in it.sets for it in kept):
        raise ValueError(f"{CALL_HOOK} runs beside the candidate, and must not use {GOLDEN_HOOK}")
    for statement in kept:
        _refuse_neighbours(statement.node, file.parent)
    return "\n".join(it.text for it in kept)
