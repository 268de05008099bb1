"""The base specs already have all fields of the `cann` format."""

from kernel_eval.base import CaseSpec, InputSpec, OutputSpec, TaskSpec

CannTaskSpec = TaskSpec
CannCaseSpec = CaseSpec
CannInputSpec = InputSpec
CannOutputSpec = OutputSpec
