from setuptools import find_packages, setup

setup(name="cann_bench", version="0.1.0", packages=find_packages(include=["cann_bench*"]))
