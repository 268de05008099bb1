"""Started by the judge as `python -m kernel_eval.worker candidate|reference`."""

import faulthandler
import gc
import sys


def main() -> None:
    faulthandler.enable(all_threads=False)
    # Importing PyTorch makes a million objects that never die; scanning them is wasted time, and a
    # pause in a timed call later on.
    gc.disable()
    if sys.argv[1] == "candidate":
        from kernel_eval.worker.candidate import CandidateWorker as Role
    else:
        from kernel_eval.worker.reference import ReferenceWorker as Role  # type: ignore[assignment]
    gc.freeze()
    gc.enable()
    Role().serve()


main()
