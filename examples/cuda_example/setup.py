from setuptools import setup

setup(
    name="cann_bench",
    version="0.1.0",
    packages=["cann_bench"],
    package_data={"cann_bench": ["kernels.so"]},
)
