"""Calls a submission on the case in this directory, and shows the worst elements of each output.

It runs without the sandbox and the guard, and leaves the verdict to `kernel-bench eval`.
"""

import argparse
import importlib.util
import inspect
import json
import math
import os
import runpy
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import torch

from kernel_eval.worker import models
from kernel_eval.worker.accelerator import open_accelerator
from kernel_eval.worker.task_files import seed_generators
from kernel_eval.worker.values import decode, decode_keywords, encode

HERE = Path(__file__).resolve().parent
CASE = json.loads((HERE / "case.json").read_bytes())
# Where `kernel-bench repro --source-dir` has put the submission.
INSTALLED = HERE / "installed"
WRITE_AGAIN = "run `kernel-bench repro` again, with --source-dir"


def load(file: str, dtype: str, shape: list[int]) -> torch.Tensor:
    kind, count = getattr(torch, dtype), math.prod(shape)
    return torch.from_file(str(HERE / file), shared=False, size=count, dtype=kind).view(shape)


def restart_for_custom_operators() -> None:
    """The dynamic linker reads the variables of a .run package only at the start."""
    wanted = {
        name: value.replace(CASE["installed_at"], str(INSTALLED))
        for name, value in CASE.get("environment", {}).items()
    }
    if os.environ.get("KERNEL_BENCH_REPRO") != str(HERE) and wanted:
        wanted["KERNEL_BENCH_REPRO"] = str(HERE)
        os.execve(sys.executable, sys.orig_argv, os.environ | wanted)


def unpack(submission: Path, site: str) -> str:
    """Gives the directory to import cann_bench from."""
    if wheel := next(submission.glob("dist/*.whl"), None):
        sources = (it for top in ("csrc", "cann_bench") for it in (submission / top).rglob("*.*"))
        if any(it.stat().st_mtime > wheel.stat().st_mtime for it in sources):
            print(f"Warning: {wheel} is older than the sources", file=sys.stderr)
        zipfile.ZipFile(wheel).extractall(site)
        return site
    if (submission / "build.sh").exists():
        sys.exit(f"{submission} has not been built: run its build.sh, or {WRITE_AGAIN}")
    if not (submission / "cann_bench").is_dir():
        sys.exit(f"{submission} has neither dist/*.whl nor cann_bench/; {WRITE_AGAIN}")
    return str(submission)


def load_by_script(keywords: dict[str, Any], device: torch.device) -> Any:
    """For a bench whose submissions are KernelBench's answers, or are found by its own matcher."""
    script, tree = json.loads((INSTALLED / ".script.json").read_bytes()), INSTALLED / ".tree"
    if "models" in script:
        file = tree / script["models"][CASE["task"]]
        return models.build_answer(str(file), keywords.pop("constructor"), CASE["seed"], device)
    from kernel_eval.worker.matching import Matching

    matching = Matching(script["matcher"], str(tree))
    matching.import_packages(str(INSTALLED), False)
    found = matching.match(CASE["task"], CASE["seed"])
    if found.operator is None:
        sys.exit(found.cause)
    return models.placed(found.operator, device)


def find_operator() -> Any:
    def is_wanted(name: str) -> bool:
        return name.replace("_", "").lower() in [n.replace("_", "").lower() for n in CASE["names"]]

    if importlib.util.find_spec("cann_bench") is None:
        sys.exit(f"No cann_bench is installed: name a submission, or {WRITE_AGAIN}")
    module = importlib.import_module("cann_bench")
    for qualified in torch._C._dispatch_get_all_op_names():
        namespace, name = qualified.split(".")[0].split("::")
        if namespace == "cann_bench" and is_wanted(name):
            return getattr(torch.ops.cann_bench, name)
    for name, value in inspect.getmembers(module, callable):
        if is_wanted(name) and name[0] != "_" and not inspect.isclass(value):
            return value
    sys.exit(f"{module.__file__} has no operator {CASE['names'][0]}")


def items_of(result: Any) -> list[Any]:
    return list(result) if isinstance(result, list | tuple) else [result]


def post_process(result: Any) -> Any:
    """The task compares what its `get_output` makes of the outputs."""
    sys.path.append(str(Path(CASE["golden"]).parent))
    hook = runpy.run_path(CASE["golden"])["get_output"]
    keywords = decode_keywords(CASE["get_output"], [])
    keywords |= dict.fromkeys(CASE["outputs"]) | dict(
        zip(CASE["outputs"], items_of(result), strict=False)
    )
    if (parameters := inspect.getfullargspec(hook)).varkw is None:
        named = parameters.args + parameters.kwonlyargs
        keywords = {name: value for name, value in keywords.items() if name in named}
    return hook(**keywords)


def show(name: str, actual: Any, expected: torch.Tensor, count: int) -> None:
    if not isinstance(actual, torch.Tensor) or actual.shape != expected.shape:
        found = list(actual.shape) if isinstance(actual, torch.Tensor) else type(actual).__name__
        print(f"{name}: is {found}, but must be a tensor of shape {list(expected.shape)}")
        return
    if actual.dtype != expected.dtype:
        print(f"{name}: has dtype {actual.dtype}, and the expected values {expected.dtype}")
    wide = torch.complex128 if expected.is_complex() else torch.float64
    got, wanted = actual.flatten(), expected.flatten()
    a, b = got.to(wide), wanted.to(wide)
    # float64 cannot tell large integers apart.
    differs = got != wanted if got.dtype == wanted.dtype == torch.int64 else a != b
    differs &= ~(a.isnan() & b.isnan())
    error = ((a - b).abs() / (b.abs() + 1e-7)).nan_to_num(math.inf, math.inf).where(differs, -1)
    print(f"{name}: {int(differs.sum())} of {expected.numel()} elements differ")
    for position in error.topk(min(count, int(differs.sum()))).indices.tolist():
        shape = expected.shape
        index = [position // math.prod(shape[i + 1 :]) % shape[i] for i in range(len(shape))]
        values = f"{got[position].item()}, expected {wanted[position].item()}"
        print(f"  {index}: {values}, relative error {error[position]:.3g}")


def compare(result: Any, count: int) -> None:
    truth = decode(CASE["expected"], [load(**tensor) for tensor in CASE["expected_tensors"]])
    actual = [leaf for item in items_of(result) for leaf in items_of(item)]
    expected = [leaf for item in items_of(truth) for leaf in items_of(item)]
    if len(actual) != len(expected):
        print(f"The operator returned {len(actual)} outputs, but must return {len(expected)}")
    names = CASE["outputs"] if len(CASE["outputs"]) == len(expected) else range(len(expected))
    for name, got, wanted in zip(names, actual, expected, strict=False):
        if isinstance(wanted, torch.Tensor):
            remark = " (not compared with these values)" if name in CASE["not_compared"] else ""
            show(f"Output {name}{remark}", got, wanted, count)


def call(submission: Path | None, site: str) -> Any:
    card = None if CASE["device"] == "cpu" else open_accelerator(CASE["device"])
    inputs = [load(**tensor).clone() for tensor in CASE["input_tensors"]]
    keywords = decode_keywords(CASE["keywords"], [*map(card.upload, inputs)] if card else inputs)
    if not submission and (INSTALLED / ".script.json").exists():
        operator = load_by_script(keywords, torch.device(CASE["device"]))
    else:
        sys.path.insert(0, unpack(submission, site) if submission else str(INSTALLED))
        operator = find_operator()
    seed_generators(CASE["seed"])
    result = operator(*keywords.pop("*", ()), **keywords)
    if not card:
        return result
    card.synchronize()
    outputs: list[torch.Tensor] = []
    layout = encode(result, outputs)
    return decode(layout, [*map(card.download, outputs)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "submission",
        nargs="?",
        type=Path,
        help="a directory with a wheel in dist/, or else with cann_bench/ "
        "[that of --source-dir, or else the installed package]",
    )
    parser.add_argument("--worst", type=int, default=10, help="how many elements to show")
    arguments = parser.parse_args()
    if not arguments.submission:
        restart_for_custom_operators()
    with tempfile.TemporaryDirectory() as site, torch.no_grad():
        result = call(arguments.submission, site)
        compare(post_process(result) if "get_output" in CASE else result, arguments.worst)


if __name__ == "__main__":
    main()
