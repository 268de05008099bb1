"""TileLang kernels. Every public function here is taken for an operator."""

from ._add import add
from ._sqrt import sqrt

__all__ = ["add", "sqrt"]
