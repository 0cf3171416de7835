import random

import pytest
from lac_model import SETS


@pytest.fixture(params=SETS, ids=lambda p: p.name)
def p(request):
    """The parameters of each set."""
    return request.param


@pytest.fixture(params=["ref", "m4"])
def impl(request):
    return request.param


@pytest.fixture
def lac(target, p, impl):
    """Both implementations of each set, on the emulated target."""
    return target(p.name, impl)


@pytest.fixture
def rng(p):
    return random.Random(p.name)
