"""Finds each task's cases with a plugin's loader, and gives them numbers and unique ids."""

import collections
import functools
import re
from collections.abc import Callable
from typing import Any

from kernel_eval._fields import Fields, case_fields
from kernel_eval.base import CaseLoader, CaseSpec
from kernel_eval.base.loaders import task_name_of


def _owner(case: CaseSpec) -> str:
    """The id of the task that the case names, or else what precedes the number in its own."""
    metadata = case.metadata or {}
    named = case.rel_path or metadata.get("task_id") or metadata.get("rel_path")
    return str(named or str(case.case_id).rpartition("_")[0])


def _number(case: CaseSpec) -> int | None:
    digits = re.search(r"\d{1,18}$", str(case.case_id if case.case_num is None else case.case_num))
    return int(digits[0]) if digits else None


def _grouped(cases: list[CaseSpec], key: Callable[[CaseSpec], str]) -> dict[str, list[CaseSpec]]:
    groups = collections.defaultdict(list)
    for case in cases:
        groups[key(case)].append(case)
    return groups


class CaseSorter:
    def __init__(self, loader: Any, task_ids: set[str]) -> None:
        """`task_ids` are those of the whole suite."""
        self._loader = loader
        self._ids = task_ids
        # scan_by_task() commonly filters scan_all(), which would read every file for each task.
        scan_all = getattr(loader, "scan_all", list)
        self._all = loader.scan_all = functools.cache(lambda: list(scan_all()))
        self._taken: set[str] = set()

    @functools.cached_property
    def _everything(self) -> list[CaseSpec]:
        try:
            return list(self._all())
        except NotImplementedError:
            return []

    @functools.cached_property
    def _by_owner(self) -> dict[str, list[CaseSpec]]:
        return _grouped(self._everything, _owner)

    @functools.cached_property
    def _by_name(self) -> dict[str, list[CaseSpec]]:
        return _grouped(self._all(), task_name_of)

    @functools.cached_property
    def _id_counts(self) -> collections.Counter[str]:
        return collections.Counter(str(it.case_id) for it in self._everything)

    def _is_distinct(self, case_id: str) -> bool:
        is_name = case_id != "" and not case_id.isdigit()
        return is_name and case_id not in self._taken and self._id_counts[case_id] <= 1

    def _named(self, name: str) -> list[CaseSpec]:
        scan = getattr(self._loader, "scan_by_task", None)
        # The inherited one would go through every case for every task.
        if getattr(scan, "__func__", None) is CaseLoader.scan_by_task:
            return self._by_name.get(name.lower(), [])
        return list(scan(name)) if scan else []

    def _find(self, task_id: str, name: str) -> list[CaseSpec]:
        named = self._named(name)
        owners = {_owner(case) for case in named}
        # Two tasks may have one name.
        if task_id in owners:
            return [it for it in named if _owner(it) == task_id or _owner(it) not in self._ids]
        return named or self._by_owner.get(task_id, [])

    def cases_of(self, task_id: str, name: str) -> list[tuple[CaseSpec, Fields]]:
        cases = self._find(task_id, name)
        if not cases:
            raise LookupError(
                f"scan_by_task({name!r}) gives no case, and none names {task_id!r}, as it would "
                f"with the case_id '{task_id}_1' or with metadata['task_id']"
            )
        fields = [case_fields(case) for case in cases]
        numbers = [_number(case) for case in cases]
        ids = [str(case.case_id) for case in cases]
        if None in numbers or len(set(numbers)) < len(numbers):
            numbers = list(range(1, len(cases) + 1))
        # Records are kept by id, so ids that repeat, or are mere numbers, get the task's in front.
        keeps_ids = len(set(ids)) == len(ids) and all(map(self._is_distinct, ids))
        self._taken.update(ids)
        for item, number, case_id in zip(fields, numbers, ids, strict=True):
            item["case_num"] = number
            item["case_id"] = case_id if keeps_ids else f"{task_id}_{number}"
        return list(zip(cases, fields, strict=True))
