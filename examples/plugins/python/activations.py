"""A bench with its own file format, goldens, kernel files, checker and metrics."""

import importlib.util
import json
import statistics

from kernel_eval import pass_at_k
from kernel_eval.base import (
    AccuracyResult,
    CaseLoader,
    CaseSpec,
    CorrectnessChecker,
    GoldenLoaderBase,
    OperatorMatcherBase,
    ScoringScheme,
    TaskLoader,
    TaskSpec,
)
from kernel_eval.registry import (
    BenchConfig,
    BenchRegistry,
    CheckerRegistry,
    GoldenLoaderRegistry,
    LoaderRegistry,
    OperatorMatcherRegistry,
    ScoringSchemeRegistry,
)


def read_problems(root):
    return {file.stem: json.loads(file.read_bytes()) for file in root.glob("*.json")}


class ProblemLoader(TaskLoader):
    def list_tasks(self):
        return [
            TaskSpec(task_id=stem, name=problem["name"], description=problem["about"])
            for stem, problem in read_problems(self.bench_root).items()
        ]


class ShapeLoader(CaseLoader):
    def scan_all(self):
        return [
            CaseSpec(
                case_id=f"{stem}_{number}",
                input_shapes=[case["shape"]],
                dtypes=[case["dtype"]],
                attrs=case.get("attrs", {}),
                value_ranges=[[-4, 4]],
                metadata={"task_id": stem, "baseline_perf_us": case.get("baseline_us")},
            )
            for stem, problem in read_problems(self.bench_root).items()
            for number, case in enumerate(problem["cases"], 1)
        ]


class FunctionalGoldens(GoldenLoaderBase):
    def get_golden_function(self, task_id):
        # Imported here, so that `kernel-bench list` need not wait for it.
        import torch

        return getattr(torch.nn.functional, task_id)


class KernelFileMatcher(OperatorMatcherBase):
    def load_ai_operator(self, task_id):
        file = self.operator_loader.bench_root / f"{task_id}.py"
        if not file.exists():
            raise ImportError(f"there is no {file.name}")
        spec = importlib.util.spec_from_file_location(task_id, file)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module.kernel


class LargestErrorChecker(CorrectnessChecker):
    """No element is further from the truth than the dtype's threshold"""

    def check(self, ai_output, ref_output, threshold):
        error = (ai_output.double() - ref_output.double()).abs().max().item()
        return AccuracyResult(
            passed=error <= threshold,
            threshold=threshold,
            error_msg=f"an element is off by more than {threshold}",
            metadata={"largest_error": error},
        )


class ShareAndSpeedScheme(ScoringScheme):
    """100 times the share of cases that pass, less where they are slower than the baseline"""

    def calculate_case_score(self, perf_result, baseline_us):
        return min(baseline_us / perf_result.elapsed_us, 1)

    def aggregate_operator_scores(self, case_scores, compile_passed=True, total_cases=None):
        passed = sum(case.passed for case in case_scores)
        return {
            "score": 100 * statistics.mean(case.score or 0 for case in case_scores),
            "pass@1": pass_at_k(len(case_scores), passed, 1),
        }


LoaderRegistry.register_task_loader("problems", ProblemLoader)
LoaderRegistry.register_case_loader("shapes", ShapeLoader)
GoldenLoaderRegistry.register("functional", FunctionalGoldens)
OperatorMatcherRegistry.register("kernel_file", KernelFileMatcher)
CheckerRegistry.register("largest_error", LargestErrorChecker())
ScoringSchemeRegistry.register("share_and_speed", ShareAndSpeedScheme())
BenchRegistry.register(
    "activations",
    BenchConfig(
        description="Activation functions, judged against torch.nn.functional",
        default_tasks_root="problems",
        task_loader="problems",
        case_loader="shapes",
        golden_loader="functional",
        operator_matcher="kernel_file",
        checker="largest_error",
        scoring_scheme="share_and_speed",
        precision_thresholds={"float32": 1e-5, "float16": 1e-2},
        torch_op_guard_mode="off",
    ),
)
