from kernel_eval.base import SolutionSpec

CannSolutionSpec = SolutionSpec
