"""Runs pieces of assembly under the cycle model."""

import contextlib

import pytest
from support import toy

from m4kem.build import Config
from m4kem.calls import InOut
from m4kem.firmware.outside import inspect_folders
from m4kem.firmware.outside_build import build_folder
from m4kem.model import cycle_plugin
from m4kem.run.plugins import plugins_unavailable
from m4kem.target import emulate

RETURN_CYCLES = 3
PLAIN = Config()


def require_plugins():
    if reason := plugins_unavailable():
        pytest.skip(reason)


def build(folder, functions, config=PLAIN):
    """An image with a line-aligned function for each name, which runs its statements and then `bx lr`."""
    require_plugins()
    source = [".syntax unified", ".thumb", ".text", ".global anchor", ".thumb_func", "anchor: bx lr"]
    for name, body in functions.items():
        source += [".balign 32", f".global {name}", ".thumb_func", f"{name}:", body, "bx lr", ".ltorg"]
    kem = toy(folder, GLOBALS="void anchor(void);", AFTER_KEYGEN="anchor();")
    (kem / "snippets.s").write_text("\n".join(source) + "\n")
    return build_folder(config, *inspect_folders([kem], [], config))


@contextlib.contextmanager
def runner(image, profile=False):
    """run(name) calls a function with r0 and r1 pointing at 256 aligned zero bytes each, r2 = 0 and r3 = 1."""
    with emulate(image, [cycle_plugin(image, profile)]) as target:
        yield lambda name: target.call(name, InOut(bytes(256)), InOut(bytes(256)), 0, 1).reports["cycles"]
