"""What loaders give. A bench keeps its own fields in `metadata`, or in a subclass."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class InputSpec:
    name: str
    dtype: str | list[str] | None = None
    shape: Any = None
    description: str = ""


@dataclass
class OutputSpec:
    """The fields mean what they do in proto.yaml."""

    name: str
    dtype: str | list[str] | None = None
    shape: Any = None
    description: str = ""
    compare: bool = True
    index_gather: dict[str, Any] | None = None
    validate: bool = False


@dataclass
class AttrSpec:
    name: str
    type: str = ""
    default: Any = None
    description: str = ""


@dataclass
class TaskSpec:
    """A matcher, and so the submission, can see all of it."""

    task_id: str
    name: str = ""
    description: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    # The task's directory, from the bench root, if that is not its id.
    rel_path: str = ""
    # "L1" to "L5". Without it, metadata["level"] or a leading "level<N>/" in the id.
    difficulty: str = ""
    category: str = ""
    schema: str = ""
    inputs: list[InputSpec] = field(default_factory=list)
    outputs: list[OutputSpec] = field(default_factory=list)
    attrs: list[AttrSpec] = field(default_factory=list)
    precision_thresholds: dict[str, float] = field(default_factory=dict)


@dataclass
class CaseSpec:
    """Shapes, dtypes, attrs and ranges mean what they do in cases.yaml."""

    case_id: str | int
    input_shapes: list[Any] = field(default_factory=list)
    dtypes: list[Any] = field(default_factory=list)
    attrs: dict[str, Any] = field(default_factory=dict)
    value_ranges: list[Any] = field(default_factory=list)
    # "baseline_perf_us" and "t_hw_us" in it are the case's anchors.
    metadata: dict[str, Any] = field(default_factory=dict)
    # The id and the name of its task.
    rel_path: str = ""
    operator: str = ""
    # For --case-id. Without it, the number that ends `case_id`, or else the position from 1.
    case_num: int | None = None
    note: str = ""
    # Why the case is malformed.
    error: str = ""


@dataclass
class SolutionSpec:
    """Describes a submission, for a bench's own bookkeeping."""

    solution_id: str = ""
    task_id: str = ""
    source_dir: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
