"""Adds to a wheel the licence texts of the conda packages whose code it carries.

add_licenses.py WHEEL OUTPUT_DIRECTORY ENVIRONMENT...
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# Headers and static libraries, which leave no file. GCC's runtime asks for no notice.
COMPILED_IN = ["cli11", "cpp-httplib", "fmt", "libhwy", "nanobind", "nlohmann_json"]

Package = dict[str, Any]


def carried_packages(wheel: Path, environments: list[str]) -> list[Package]:
    installed = [
        json.loads(record.read_text())
        for environment in environments
        for record in Path(environment).glob("conda-meta/*.json")
    ]
    carried = [next(p for p in installed if p["name"] == name) for name in COMPILED_IN]
    for library in wheel.glob("*.libs/*"):
        # auditwheel puts a digest into the name.
        file = "lib/" + re.sub(r"-[0-9a-f]{8}\.", ".", library.name)
        carried.append(next(p for p in installed if file in p["files"]))
    return carried


def add_licenses(wheel: Path, environments: list[str]) -> None:
    licenses = next(wheel.glob("*.dist-info")) / "licenses"
    index = set()
    for package in carried_packages(wheel, environments):
        texts = Path(package["link"]["source"]) / "info/licenses"
        # SQLite is in the public domain.
        if package["license"] != "blessing":
            shutil.copytree(texts, licenses / package["name"], dirs_exist_ok=True)
        index.add("{name} {version}: {license}\n".format_map(package))
    heading = "This wheel carries code from these conda-forge packages.\n\n"
    (licenses / "THIRD_PARTY.txt").write_text(heading + "".join(sorted(index)))


def main(wheel: str, output: str, *environments: str) -> None:
    tool = [sys.executable, "-m", "wheel"]
    with tempfile.TemporaryDirectory() as work:
        subprocess.run([*tool, "unpack", wheel, "--dest", work], check=True)
        [unpacked] = Path(work).iterdir()
        add_licenses(unpacked, list(environments))
        Path(output).mkdir(exist_ok=True)
        subprocess.run([*tool, "pack", unpacked, "--dest-dir", output], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
