import pytest
from bat_model import SETS

from schemes.bat.keys import Parameters


@pytest.fixture(params=SETS)
def p(request):
    return Parameters.of(request.param)


@pytest.fixture(params=[("m4", "qemu"), ("small", "qemu"), ("ref", "host")], ids="-".join)
def t(request, target, p):
    impl, platform = request.param
    return target(p.name, impl, platform, opt="speed" if platform == "qemu" else "size")
