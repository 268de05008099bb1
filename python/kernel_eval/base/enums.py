"""Names for some values of specs and benches. The plain strings do as well."""

from enum import Enum


class DifficultyLevel(str, Enum):
    L1 = "L1"
    L2 = "L2"
    L3 = "L3"
    L4 = "L4"
    L5 = "L5"


class GoldenPrecision(str, Enum):
    FP64_CPU = "fp64_cpu"
    NATIVE_CPU = "native_cpu"
    NATIVE_NPU = "native_npu"
