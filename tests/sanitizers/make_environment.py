"""Makes a virtual environment, with our packages, around the program built from python.cpp."""

import site
import sys
import sysconfig
from pathlib import Path

from kernel_eval import _core

prefix = Path(sys.argv[1]).absolute()
python = prefix / "bin/python"
(prefix / "pyvenv.cfg").write_text(f"home = {sys.base_prefix}/bin\n")
# The core looks for the plugins' package beside the file that it is in.
for name, target in {"python3": python, "cpp": Path(_core.__file__).with_name("cpp")}.items():
    python.with_name(name).unlink(missing_ok=True)
    python.with_name(name).symlink_to(target)

packages = Path(sysconfig.get_path("purelib", vars={"base": prefix}))
packages.mkdir(parents=True, exist_ok=True)
(packages / "outer.pth").write_text(
    "".join(f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages())
    # A sandbox opens what is on the path, and the compilers may be here.
    + f"{sys.prefix}/bin\n"
    # An editable install puts its own finder first, which would give the plain extension.
    + "import sys, importlib.machinery as it; sys.meta_path.insert(0, it.BuiltinImporter)\n"
)

command = prefix / "bin/kernel-bench"
command.write_text(
    f"#!{python}\n"
    "from kernel_eval import _core, cli\n"
    "import os\n"
    "assert _core.__spec__.origin == 'built-in' or 'KERNEL_BENCH_FINDINGS' not in os.environ\n"
    "raise SystemExit(cli.main())\n"
)
command.chmod(0o755)
