import pytest
from harness import Harness


@pytest.fixture
def harness(tmp_path):
    return Harness(tmp_path)


@pytest.fixture(scope="module")
def shared_harness(tmp_path_factory):
    """For one evaluation that many tests look at: starting PyTorch takes longer than judging."""
    return Harness(tmp_path_factory.mktemp("shared"))
