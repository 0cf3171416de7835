"""What the board tests run."""

import functools
import os

import pytest

from m4kem.build import Config, build_image
from m4kem.firmware.catalogue import scheme_sets
from m4kem.kinds import KINDS
from m4kem.kinds.known_answers import nist_inputs
from m4kem.results.rsp import format_record
from m4kem.target import emulate

BOARDS = ("stm32f4", "nucleo-l4r5zi")
# The value of OPENCM3_DIR for each variant of the HAL.
HALS = [pytest.param("", id="registers")]
HALS += [pytest.param(os.environ["OPENCM3_DIR"], id="libopencm3")] if os.environ.get("OPENCM3_DIR") else []


@functools.cache
def _record(name):
    chosen = scheme_sets()[name]
    with emulate(build_image(Config(), name, "ref")) as target:
        running = KINDS[chosen.kind](target, chosen)
        return format_record({"count": 0, **running.known_answer(nist_inputs(running)[0])})


def known_answer(name, folder):
    """A file of one record, from the portable code in QEMU."""
    (folder / "one.rsp").write_text(_record(name))
    return folder / "one.rsp"
