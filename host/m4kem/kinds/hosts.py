"""Loads the host.py of a scheme or a library: what the runner must know of it."""

import functools
import importlib.machinery
import importlib.util
import sys
from types import ModuleType

from ..firmware import catalogue
from ..firmware.sources import firmware_root


@functools.cache
def _register() -> None:
    """The two folders become packages, so that a host.py can import its neighbours, and no other folder does."""
    for top in ("schemes", "common"):
        spec = importlib.machinery.ModuleSpec(top, None, is_package=True)
        spec.submodule_search_locations = [str(firmware_root() / top)]
        sys.modules.setdefault(top, importlib.util.module_from_spec(spec))


def host_of(owner: str) -> ModuleType:
    """An empty module where there is none."""
    folder = catalogue.folder_of(owner)
    if not (firmware_root() / folder / "host.py").is_file():
        return ModuleType(owner)
    _register()
    return importlib.import_module(f"{folder.replace('/', '.')}.host")
