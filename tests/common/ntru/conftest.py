import pytest


@pytest.fixture(
    scope="module",
    params=[("ntrugen", "ref"), ("ntrugen", "m4"), ("ntrugen", "ref", "host")],
    ids=["ref", "m4", "host"],
)
def firmware(request, target):
    """The generators and the solver: each implementation in QEMU, and the portable one under the sanitizers."""
    return target(*request.param)
