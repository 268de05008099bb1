"""Calls cann_bench on the case in this directory, and shows the worst elements of each output.

It runs without the sandbox and the guard, and leaves the verdict to `kernel-bench eval`.
"""

import argparse
import importlib
import inspect
import json
import math
import runpy
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import torch

from kernel_eval.worker.values import decode, decode_keywords

HERE = Path(__file__).parent
CASE = json.loads((HERE / "case.json").read_text())


def load(file: str, dtype: str, shape: list[int]) -> torch.Tensor:
    kind, count = getattr(torch, dtype), math.prod(shape)
    return torch.from_file(str(HERE / file), shared=False, size=count, dtype=kind).view(shape)


def find_operator() -> Any:
    def is_wanted(name: str) -> bool:
        return name.replace("_", "").lower() in [n.replace("_", "").lower() for n in CASE["names"]]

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
    got, wanted = actual.cpu().flatten(), expected.flatten()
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "submission",
        nargs="?",
        type=Path,
        help="a directory with a wheel in dist/, or else with cann_bench/ [the installed package]",
    )
    parser.add_argument("--worst", type=int, default=10, help="how many elements to show")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as site, torch.no_grad():
        if arguments.submission:
            wheel = next(arguments.submission.glob("dist/*.whl"), None)
            if wheel:
                zipfile.ZipFile(wheel).extractall(site)
            elif not (arguments.submission / "cann_bench").is_dir():
                parser.error(f"{arguments.submission} has neither dist/*.whl nor cann_bench/")
            sys.path.insert(0, site if wheel else str(arguments.submission))
        inputs = [load(**tensor).clone() for tensor in CASE["input_tensors"]]
        keywords = decode_keywords(CASE["keywords"], inputs)
        result = find_operator()(*keywords.pop("*", ()), **keywords)
        compare(post_process(result) if "get_output" in CASE else result, arguments.worst)


if __name__ == "__main__":
    main()
