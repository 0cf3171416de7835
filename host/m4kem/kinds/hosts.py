"""Loads the host.py of a scheme or a library: what the runner must know of it."""

import functools
import importlib.machinery
import importlib.util
import sys
from types import ModuleType
from typing import TypeVar

from ..firmware import catalogue
from ..firmware.catalogue import ParameterSet
from ..firmware.sources import firmware_root

Base = TypeVar("Base")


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


def subclass_of(base: type[Base], chosen: ParameterSet | None) -> type[Base]:
    """The most derived one that a set's host.py defines or imports; without one, the base itself."""
    members = vars(host_of(chosen.owner)).values() if chosen else ()
    found = [member for member in members if isinstance(member, type) and issubclass(member, base)]
    return max(found, key=lambda each: len(each.__mro__), default=base)
