"""What the judge calls for the parts that Python has registered (src/plugin/scripted.cpp)."""

import collections
import contextlib
import copy
import functools
import inspect
import json
import math
import os
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from kernel_eval import _core, _plugins
from kernel_eval._case_sorting import CaseSorter
from kernel_eval._fields import Fields, from_fields, plain, task_fields
from kernel_eval._parts import CHECKER_ARGUMENTS, CHECKER_SETTINGS, instantiate
from kernel_eval._plugin_code import PluginCode
from kernel_eval.base import CaseSpec, PerfResult, ScoreInfo
from kernel_eval.registry import BenchConfig
from kernel_eval.registry._table import TABLES, Entry
from kernel_eval.registry.bench_registry import rooted_beside


def _number(value: Any) -> float | None:
    return None if value is None or not math.isfinite(value) else float(value)


def _anchors(facts: Fields) -> dict[str, float]:
    known = {"baseline_perf_us": facts["baseline_us"], "t_hw_us": facts["t_hw_us"]}
    return {name: time or 0.0 for name, time in known.items()}


class Bridge:
    """Keeps the registries as they were when it was made."""

    def __init__(self) -> None:
        self._entries = {table.kind: dict(table.entries) for table in TABLES}
        entries = [entry for table in self._entries.values() for entry in table.values()]
        self._code = PluginCode(
            [
                *_plugins.modules,
                *(name for it in entries for name in (it.module, it.part.__module__)),
            ],
            [name for name in _plugins.given if name.endswith(".so")],
        )
        self._digest = self._code.digest()
        self._task_ids: dict[str, set[str]] = {}
        # By id, so that a scheme gets specs of the loader's own class.
        self._cases: dict[str, tuple[CaseSpec, Fields]] = {}
        self._pickled = functools.cache(self._pickle_for_reference)
        # The judge asks for each comparison.
        self.pack_checker = functools.cache(self._pack_checker)

    @contextlib.contextmanager
    def _using(self, kind: str, name: str, failure: str = "raised") -> Iterator[Any]:
        entry = self._entries[kind][name]
        try:
            yield entry.part
        except (Exception, SystemExit) as error:
            raise _core.InputError(f"{entry.label} {failure} {_plugins.explain(error)}") from error

    def manifest(self) -> Fields:
        benches = dict(self._entries["bench"])
        named = {entry.part.task_loader for entry in benches.values()}
        for name, entry in self._entries["task loader"].items():
            if name not in {*named, *benches, *_core.native_names()["bench"]}:
                cases = name if name in self._entries["case loader"] else "cann"
                config = BenchConfig(name, cases, description=f"The tasks of the loader {name}")
                file = getattr(sys.modules.get(entry.module), "__file__", None)
                benches[name] = Entry(rooted_beside(file, config), entry.module, entry.label)
        return {
            **{kind: list(table) for kind, table in self._entries.items()},
            "bench": [
                {"name": name, "label": entry.label, "fields": plain(entry.part)}
                for name, entry in benches.items()
            ],
            "plugins": _plugins.given,
            "private_paths": self._code.private_paths(),
            "digest": self._digest,
        }

    def list_tasks(self, name: str, root: str) -> list[Fields]:
        with self._using("task loader", name) as part:
            tasks = [task_fields(task) for task in instantiate(part, root).list_tasks()]
            ids = collections.Counter(task["task_id"] for task in tasks)
            if repeated := [task_id for task_id, count in ids.items() if count > 1]:
                raise ValueError(f"two tasks have the id {repeated[0]!r}")
        self._task_ids[root] = set(ids)
        return tasks

    def list_cases(self, name: str, root: str, tasks: list[list[str]]) -> list[list[Fields] | str]:
        """For each id and name, the task's cases or why there are none."""
        ids = self._task_ids.get(root, set()) | {task_id for task_id, _ in tasks}
        with self._using("case loader", name) as part:
            sorter = CaseSorter(instantiate(copy.copy(part), root), ids)
        found: list[list[Fields] | str] = []
        for task_id, task_name in tasks:
            try:
                with self._using("case loader", name):
                    cases = sorter.cases_of(task_id, task_name)
                self._cases.update({fields["case_id"]: (case, fields) for case, fields in cases})
                found.append([fields for _, fields in cases])
            except _core.InputError as error:
                found.append(str(error))
        return found

    def _pickle_for_reference(self, kind: str, name: str) -> str:
        from kernel_eval._packing import pack_for_reference

        with self._using(kind, name, "cannot be sent to the reference worker:") as part:
            return pack_for_reference(part)

    def _script(self, kind: str, name: str, **details: Any) -> Fields:
        files = {it: getattr(sys.modules.get(it), "__file__", None) for it in self._code.modules}
        part = {
            "pickle": self._pickled(kind, name),
            "digest": self._digest,
            "directory": os.getcwd(),
            "path": [os.path.abspath(path) for path in sys.path],
            "files": {it: file for it, file in sorted(files.items()) if file},
            **details,
        }
        return {"part": json.dumps(part), "label": self._entries[kind][name].label}

    def pack_golden_loader(self, name: str, root: str, task: Fields) -> Fields:
        return self._script("golden loader", name, root=root, task=task)

    def _pack_checker(self, name: str) -> Fields:
        with self._using("checker", name, "cannot be called:") as checker:
            parameters = inspect.signature(checker.check).parameters.values()
            wants = [it.name for it in parameters if it.name in CHECKER_ARGUMENTS]
            for it in parameters:
                if it.kind is it.VAR_KEYWORD:
                    wants += CHECKER_SETTINGS
                is_named = it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
                if is_named and it.default is it.empty and it.name not in wants:
                    known = ", ".join(CHECKER_ARGUMENTS)
                    raise TypeError(f"check() requires '{it.name}', which is none of {known}")
            if not any(it.startswith("ai_output") for it in wants):
                wants += ["ai_outputs", "golden_outputs"]
        return self._script("checker", name, wants=wants) | {"wants": wants}

    def pack_matcher(self, name: str, tasks: list[Fields]) -> Fields:
        from kernel_eval._packing import pack_for_candidate

        with self._using("matcher", name, "cannot be sent to the candidate's worker:") as part:
            pickle = pack_for_candidate(part, self._code.modules)
        return {
            "matcher": json.dumps({"pickle": pickle, "tasks": tasks}),
            "label": self._entries["matcher"][name].label,
            "tasks": [task["task_id"] for task in tasks],
        }

    def describe_checker(self, name: str) -> str:
        with self._using("checker", name) as checker:
            return str(getattr(checker, "get_description", str)())

    def describe_scheme(self, name: str) -> str:
        with self._using("scoring scheme", name) as scheme:
            return str(scheme.get_scheme_description() or "a plugin's scheme")

    def choose_baseline(self, name: str, fields: Fields, known: Fields) -> float | None:
        case, listed = self._cases.get(fields["case_id"], (None, None))
        case = copy.copy(case) if case and listed == fields else from_fields(CaseSpec, fields)
        case.metadata = (case.metadata or {}) | _anchors(known)
        with self._using("scoring scheme", name) as scheme:
            baseline = _number(scheme.prepare_baseline(case))
        return baseline if baseline and baseline > 0 else None

    def score_case(self, name: str, facts: Fields) -> float | None:
        if facts["outcome"] != "passed" or facts["elapsed_us"] is None:
            return None
        timed = PerfResult(facts["case_id"], facts["elapsed_us"], _anchors(facts))
        with self._using("scoring scheme", name) as scheme:
            return _number(scheme.calculate_case_score(timed, facts["baseline_us"] or 0.0))

    def score_operator(self, name: str, cases: list[Fields], built: bool) -> Fields:
        scores = [
            ScoreInfo(passed=it["outcome"] == "passed", score=self.score_case(name, it), **it)
            for it in cases
        ]
        with self._using("scoring scheme", name) as scheme:
            aggregate = scheme.aggregate_operator_scores
            offered = {"compile_passed": built, "total_cases": len(cases)}
            named = inspect.signature(aggregate).parameters
            result = aggregate(scores, **{key: offered[key] for key in offered.keys() & named})
            metrics = dict(result) if isinstance(result, Mapping) else {"score": result}
            first = next(iter(metrics.values()), None)
            score = metrics.pop("score", first)
            if (total := _number(score)) is None:
                raise ValueError(f"the score is {score}, not a finite number")
            return {
                "score": total,
                "metrics": {str(key): _number(value) for key, value in metrics.items()},
            }
