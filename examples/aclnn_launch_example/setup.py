import os
from pathlib import Path

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension
from torch_npu.utils.cpp_extension import NpuExtension

CANN = Path(os.environ["ASCEND_HOME_PATH"])
# Installed by build.sh. At run time, libcust_opapi.so is found through LD_LIBRARY_PATH.
API = Path("build/opp/vendors/custom_ops/op_api").resolve()

extension = NpuExtension(
    "cann_bench._C",
    sorted(map(str, Path("csrc/ops").glob("*/op_plugin/*.cpp"))),
    include_dirs=[str(Path("csrc").resolve()), str(API / "include"), str(CANN / "include")],
    library_dirs=[str(API / "lib"), str(CANN / "lib64")],
    libraries=["cust_opapi", "nnopbase", "ascendcl"],
    py_limited_api=True,
)
setup(
    name="cann_bench",
    version="0.1.0",
    packages=["cann_bench"],
    ext_modules=[extension],
    cmdclass={"build_ext": BuildExtension},
)
