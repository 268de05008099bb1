"""Checks what we and the stand-in assume of torch_npu against its source, which needs no card.

KERNEL_BENCH_TORCH_NPU_WHEELS names directories of unpacked wheels, with colons between.
"""

import ast
import functools
import os
import re
from pathlib import Path

import pytest
from harness import ROOT

WHEELS = os.environ.get("KERNEL_BENCH_TORCH_NPU_WHEELS", "")
WORKER = ROOT / "python/kernel_eval/worker"
STAND_IN = Path(__file__).parent / "stand_in/site/torch_npu"
# How the adapter refers to torch_npu's modules.
ALIASES = {"api.": "profiler.", "self.module.": "npu.", "self._torch_npu.": ""}

pytestmark = pytest.mark.skipif(not WHEELS, reason="KERNEL_BENCH_TORCH_NPU_WHEELS is not set")


@pytest.fixture(scope="module", params=WHEELS.split(":"))
def real(request):
    return Path(request.param, "torch_npu")


@functools.cache
def parsed(file):
    return ast.parse(file.read_text())


@functools.cache
def library(real):
    return (real / "lib/libtorch_npu.so").read_bytes()


def definitions(body):
    found = {}
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = node
        elif isinstance(node, ast.Assign):
            found |= {it.id: node for it in node.targets if isinstance(it, ast.Name)}
    return found


def exported(package, name):
    """The definition of a name that the package's __init__.py has or imports."""
    body = parsed(package / "__init__.py").body
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.level == 1 and node.module:
            file = package / f"{node.module}.py"
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    return definitions(parsed(file).body)[alias.name]
                if alias.name == "*" and name in definitions(parsed(file).body):
                    return definitions(parsed(file).body)[name]
    return definitions(body)[name]


def parameters(node):
    """The names that can be given by position, and all names."""
    if isinstance(node, ast.ClassDef):
        members = definitions(node.body)
        node = members.get("__init__") or members.get("__new__")
    if not isinstance(node, ast.FunctionDef):
        return [], set()
    positional = [it.arg for it in node.args.args if it.arg not in ("self", "cls")]
    return positional, {*positional, *(it.arg for it in node.args.kwonlyargs)}


def resolve(real, path):
    """Raises unless torch_npu has it. Gives its definition, if that is in Python."""
    match path.split("."):
        case ["npu" | "profiler" as package]:
            assert (real / package).is_dir()
        case ["__version__"]:
            return definitions(parsed(real / "version.py").body)[path]
        case [operator]:
            assert f"\0{operator}(".encode() in library(real)
        case ["profiler", "ProfilerActivity", *member]:
            source = (real / "profiler/profiler_interface.py").read_text()
            assert re.search(rf"\b{'.'.join(['ProfilerActivity', *member])}\b", source)
        case ["npu", "config", option]:
            assert f'name == "{option}"' in (real / "npu/npu_config.py").read_text()
        case [package, name]:
            return exported(real / package, name)
        case [package, name, member]:
            return definitions(exported(real / package, name).body)[member]
        case _:
            raise KeyError(path)


def uses_in(file):
    """Each path into torch_npu, with the keywords that it is called with."""
    for node in ast.walk(parsed(file)):
        is_call = isinstance(node, ast.Call)
        text = ast.unparse(node.func if is_call else node)
        for alias, package in ALIASES.items():
            if text.startswith(alias) and re.fullmatch(r"[\w.]+", text):
                keywords = {it.arg for it in node.keywords} if is_call else set()
                yield package + text.removeprefix(alias), keywords


def test_the_adapter_uses_only_names_and_keywords_that_exist(real):
    uses = [*uses_in(WORKER / "ascend.py"), *uses_in(WORKER / "accelerator.py")]
    assert {"profiler.schedule", "npu.set_device", "copy_memory_"} <= {path for path, _ in uses}
    for path, keywords in uses:
        assert keywords <= parameters(resolve(real, path))[1], path


def test_the_guard_names_only_what_exists(real):
    apis = re.findall(
        r"torch(?:_npu)?\.((?:npu|profiler)\.[\w.]+)", (WORKER / "guard.py").read_text()
    )
    operators = re.findall(r'"npu::(\w+)"', (WORKER / "guard_rules.py").read_text())
    assert apis and operators
    for path in apis + operators:
        resolve(real, path)
    assert "wrapper.origin_func = func" in (real / "profiler/profiler_interface.py").read_text()


def offered_by_stand_in():
    for package in ["npu", "profiler"]:
        for name, node in definitions(parsed(STAND_IN / f"{package}.py").body).items():
            if name.startswith("_") and name != "_ExperimentalConfig":
                continue
            yield f"{package}.{name}", node
            members = definitions(node.body) if isinstance(node, ast.ClassDef) else {}
            for member, definition in members.items():
                if not member.startswith("_"):
                    yield f"{package}.{name}.{member}", definition


def test_the_stand_in_accepts_nothing_that_the_real_one_refuses(real):
    for path, node in offered_by_stand_in():
        original = resolve(real, path)
        (positional, names), (real_positional, real_names) = map(parameters, [node, original])
        assert positional == real_positional[: len(positional)], path
        assert names <= real_names, path
    schemas = re.findall(r'"(\w+\(Tensor.*?)": ', (STAND_IN / "_operators.py").read_text())
    assert schemas
    for schema in schemas:
        assert f"\0{schema}\0".encode() in library(real)


@pytest.mark.parametrize(
    ("file", "texts"),
    [
        ("_profiler_path_creator.py", ["_ascend_pt"]),
        ("profiler.py", ["ProfilerStep#"]),
        (
            "analysis/prof_common_func/_constant.py",
            ["ASCEND_PROFILER_OUTPUT", "[ERROR]", "profiler.py: ", "Level1", "ACL_AICORE_NONE"],
        ),
        (
            "analysis/prof_common_func/_csv_headers.py",
            ["Op Name", "OP Type", "Task Start Time(us)", "Task Duration(us)", "Accelerator Core"],
        ),
        ("analysis/prof_parse/_cann_file_parser.py", ["HostToDevice", "op_summary_"]),
        ("analysis/prof_parse/_fwk_file_parser.py", ["cpu_op"]),
        ("analysis/prof_view/_kernel_view_parser.py", ["kernel_details.csv"]),
        ("analysis/prof_view/_trace_view_parser.py", ["trace_view.json"]),
    ],
)
def test_profiles_are_written_with_the_names_that_we_read(real, file, texts):
    source = (real / "profiler" / file).read_text()
    assert [text for text in texts if text not in source] == []


def test_faults_are_worded_and_numbered_as_we_expect(real):
    for text in [", error code is ", "The Inner error is reported as above"]:
        assert text.encode() in library(real)
    header = next(real.glob("include/**/rt_error_codes.h")).read_text()
    codes = {"AICORE_EXCEPTION": 507015, "DEV_SETUP_ERROR": 507033, "VECTOR_CORE_EXCEPTION": 507035}
    for name, code in codes.items():
        assert re.search(rf"ACL_ERROR_RT_{name}\W+{code}", header)
