import os
from pathlib import Path

import torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension
from torch_npu.utils.cpp_extension import NpuExtension

CANN = Path(os.environ["ASCEND_HOME_PATH"])
CHIP = os.environ.get("KERNEL_BENCH_CHIP") or torch.npu.get_device_name()
ARCHITECTURE = "dav-3510" if CHIP.lower().startswith("ascend950") else "dav-2201"
HEADERS = Path("csrc").resolve()


def sources(part):
    return sorted(map(str, Path("csrc/ops").glob(f"*/{part}/*.cpp")))


class BuildWithKernels(BuildExtension):
    """bisheng makes the kernels into a library, which the host compiler's part then links."""

    def build_extension(self, extension):
        package = Path(self.get_ext_fullpath(extension.name)).parent
        package.mkdir(parents=True, exist_ok=True)
        self.spawn(
            [
                *["bisheng", f"--npu-arch={ARCHITECTURE}", "-O2", "-std=c++17", "-fPIC"],
                *[f"-I{HEADERS}", f"-I{CANN}/include", "-xasc", *sources("op_kernel")],
                *[f"-L{CANN}/lib64", "-lruntime", "-lascendcl", "-ltiling_api", "-lplatform"],
                *["--shared", "-o", str(package / "libcann_bench_kernels.so")],
            ]
        )
        extension.library_dirs.append(str(package))
        super().build_extension(extension)


setup(
    name="cann_bench",
    version="0.1.0",
    packages=["cann_bench"],
    ext_modules=[
        NpuExtension(
            "cann_bench._C",
            sources("op_plugin"),
            include_dirs=[str(HEADERS)],
            library_dirs=[str(CANN / "lib64")],
            libraries=["cann_bench_kernels", "ascendcl"],
            extra_link_args=["-Wl,-rpath,$ORIGIN"],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildWithKernels},
)
