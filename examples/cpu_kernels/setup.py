from pathlib import Path

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension

SOURCES = ["csrc/registration.cpp", *sorted(map(str, Path("csrc/ops").glob("*/*.cpp")))]

FLAGS = [
    "-O3",  # Not -ffast-math: the cases hold Inf and NaN.
    "-g0",
    "-march=native",
    "-ffp-contract=fast",
    "-fvisibility=hidden",
    # Without this, at::parallel_for silently runs on one thread. The linker does not get it, so
    # that the kernels use the OpenMP runtime that PyTorch has loaded rather than a second one.
    "-fopenmp",
]

setup(
    name="cann_bench",
    version="0.1.0",
    packages=["cann_bench"],
    ext_modules=[
        CppExtension(
            "cann_bench._C",
            SOURCES,
            include_dirs=[str(Path("csrc").resolve())],
            extra_compile_args=FLAGS,
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
