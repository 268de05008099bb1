"""A machine with Ascend cards, for tests: `site/` has its torch_npu and its runtime.

    machine = AscendMachine(harness.path, harness.environment, cards=2)

A submission launches kernels through `fake_cann`, as in DOUBLE below.
"""

import json
import os
import platform
import shutil
from pathlib import Path

DOUBLE = """
import fake_cann, numpy

def double(x):
    y = torch.empty_like(x)
    fake_cann.launch("double_kernel", lambda x, y: numpy.add(x, x, out=y), x, y, us=40)
    return y
"""

DEFAULTS = {
    "cards": 1,
    "chip": "Ascend910B2",
    # What npu-smi shows in place of OK, by card.
    "health": {},
    # Cards that cannot be opened, and cards on which every synchronisation fails.
    "dead_cards": [],
    "faulty_cards": [],
    # What goes wrong with the next profiles: "export", "csv" or "tail". A sandboxed worker cannot
    # take one off the list, so there the first applies to all.
    "profile_faults": [],
    # How far the card's clock is ahead of the host's.
    "skew_us": 0,
}

_BUILT_IN_TYPES = ["Add", "Amax", "Exp", "Fill", "Mul", "Neg", "Sqrt", "TensorMove", "ZerosLike"]
_RULE = "+" + "=" * 27 + "+" + "=" * 15 + "+" + "=" * 52 + "+\n"
_HEADING = """\
| npu-smi 25.2.0                   Version: 25.2.0                                               |
| NPU   Name                | Health        | Power(W)    Temp(C)           Hugepages-Usage(page)|
| Chip                      | Bus-Id        | AICore(%)   Memory-Usage(MB)  HBM-Usage(MB)        |
"""
_CARD = """\
| {card:<5} {name:<19} | {health:<13} | 90.0        40                0    / 0             |
| 0                         | 0000:{card:02X}:00.0  | 0           0    / 0      3000 / 65536   |
"""
_MSPROF = """\
#!/bin/sh
capture=${2#--output=}
mv "$capture/host/data" "$capture/mindstudio_profiler_output"
"""


def _write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    file.chmod(0o755)


class AscendMachine:
    """Installs itself below `directory`, and sets `environment` as CANN's set_env.sh would."""

    def __init__(self, directory, environment, vendor_operators=True, **state):
        self.toolkit = directory / "Ascend/cann"
        self.site = self.toolkit / "python/site-packages"
        shutil.copytree(Path(__file__).parent / "site", self.site)
        _write(
            self.site / "torch_npu-2.10.0.post4.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: torch_npu\nVersion: 2.10.0.post4\n",
        )
        _write(
            self.toolkit / f"{platform.machine()}-linux/ascend_toolkit_install.info",
            "version=9.1.0\n",
        )
        _write(self.toolkit / "bin/msprof", _MSPROF)
        operators = self.toolkit / "opp/built-in/op_impl/ai_core/tbe"
        _write(
            operators / "config/ascend910b/aic-ascend910b-ops-info.json",
            json.dumps({name: {"input0": {"name": "x"}} for name in _BUILT_IN_TYPES}),
        )
        if vendor_operators:
            _write(operators / "kernel/ascend910b/neg/Neg_0.o", "")
        _write(self.site / "machine.json", json.dumps(DEFAULTS))
        self.update(**state)

        environment["ASCEND_HOME_PATH"] = str(self.toolkit)
        environment["ASCEND_OPP_PATH"] = str(self.toolkit / "opp")
        for name, first in [("PATH", self.toolkit / "bin"), ("PYTHONPATH", self.site)]:
            environment[name] = os.pathsep.join(filter(None, [str(first), environment.get(name)]))

    def update(self, **changes):
        assert changes.keys() <= DEFAULTS.keys()
        file = self.site / "machine.json"
        state = json.loads(file.read_text()) | changes
        file.write_text(json.dumps(state))
        name = state["chip"].removeprefix("Ascend")
        health = {int(card): word for card, word in state["health"].items()}
        rows = [
            _CARD.format(card=card, name=name, health=health.get(card, "OK"))
            for card in range(state["cards"])
        ]
        table = _RULE.join([_HEADING, *rows, ""])
        _write(self.toolkit / "bin/npu-smi", f"#!/bin/sh\ncat <<END\n{table}END\n")

    def log(self):
        """The tasks and profiles so far, of workers that ran with `--sandbox off`."""
        file = self.site / "log.jsonl"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []
