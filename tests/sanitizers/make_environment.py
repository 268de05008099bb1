"""Makes a virtual environment, with our packages, around the program built from python.cpp."""

import site
import sys
import sysconfig
from pathlib import Path

prefix = Path(sys.argv[1]).absolute()
python = prefix / "bin/python"
(prefix / "pyvenv.cfg").write_text(f"home = {sys.base_prefix}/bin\n")
if not (prefix / "bin/python3").exists():
    (prefix / "bin/python3").symlink_to("python")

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
