import contextlib
import functools
import os
from pathlib import Path

import pytest

from m4kem.build import Config, build_image
from m4kem.model import cycle_plugin
from m4kem.run.plugins import plugins_unavailable
from m4kem.target import emulate


@functools.cache
def _image(program, impl, platform, opt):
    return build_image(Config(platform, opt), program, impl)


@pytest.fixture(scope="module")
def target():
    """target(set or library, impl) is running firmware, shared by the tests of a module."""
    with contextlib.ExitStack() as stack:

        @functools.cache
        def start(program, impl, platform="qemu", cycles=False, opt="speed"):
            if cycles and (reason := plugins_unavailable()):
                pytest.skip(reason)
            image = _image(program, impl, platform, opt)
            return stack.enter_context(emulate(image, [cycle_plugin(image)] if cycles else []))

        yield start


@pytest.fixture(scope="session")
def vectors():
    """The folder with one subfolder of .rsp files for each set."""
    if not os.environ.get("VECTORS"):
        pytest.skip("the authors' vector files were skipped: VECTORS does not name their folder")
    folder = Path(os.environ["VECTORS"]).resolve()
    assert folder.is_dir(), f"VECTORS names {folder}, which is not a folder"
    return folder
