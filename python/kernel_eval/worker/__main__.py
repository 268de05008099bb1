"""Started by the judge as `python -m kernel_eval.worker [parent] ROLE`."""

import faulthandler
import gc
import importlib
import sys
from typing import Any

_ROLES = {
    "candidate": ("candidate", "CandidateWorker"),
    "reference": ("reference", "ReferenceWorker"),
    "golden-rank": ("rank", "GoldenRank"),
    "candidate-rank": ("rank", "CandidateRank"),
}


def main() -> None:
    faulthandler.enable(all_threads=False)
    # Importing PyTorch makes a million objects that never die; scanning them is wasted time, and a
    # pause in a timed call later on.
    gc.disable()
    from kernel_eval.worker import forking

    role: Any = None
    while sys.argv[1] == "parent":
        role = forking.prepare(*sys.argv[2:])
        forking.serve()
    if role is None:
        module, name = _ROLES[sys.argv[1]]
        role = getattr(importlib.import_module(f"{__package__}.{module}"), name)
    gc.freeze()
    gc.enable()
    worker = role()
    forking.remove_openmp_registration()
    worker.serve()


main()
