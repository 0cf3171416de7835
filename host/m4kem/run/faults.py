"""Puts a firmware's fault report into words."""

import struct

from ..errors import ShortageError, TargetError
from ..firmware.image import Image

_EXCEPTIONS = {2: "NMI", 3: "HardFault", 4: "MemManage fault", 5: "BusFault", 6: "UsageFault", 11: "supervisor call"}
# The bits of the Configurable Fault Status Register.
_CAUSES = {
    0: "jump to memory that cannot be executed",
    1: "access to protected memory",
    4: "bad stack pointer",
    8: "bus error on an instruction fetch",
    9: "bus error",
    10: "imprecise bus error",
    12: "bad stack pointer",
    16: "undefined instruction",
    17: "jump to an address without the Thumb bit",
    18: "bad exception return",
    19: "coprocessor instruction that the core lacks",
    24: "unaligned access",
    25: "division by zero",
}
_ADDRESS_VALID = 1 << 7 | 1 << 15
_EXCEPTION, _EXIT, _HEAP_FULL, _BAD_FREE = range(4)


def stack_overflow(stack_bytes: int) -> ShortageError:
    return ShortageError(
        f"stack overflow: it needs more than the {stack_bytes:,} bytes of stack that this platform has"
    )


def error_of(report: bytes, image: Image, stack_bytes: int) -> TargetError:
    """`report` is a struct harness_fault_report."""
    kind, pc, overflow, exception, cfsr, address = struct.unpack("<6I", report)
    if kind == _EXIT:
        return TargetError("it called exit or abort, or an assertion failed")
    if kind == _HEAP_FULL:
        return ShortageError(f"the heap has no room for {address:,} more bytes")
    if kind == _BAD_FREE:
        return TargetError(f"it freed {address:#010x}, which is not allocated")
    if overflow:
        return stack_overflow(stack_bytes)
    causes = [cause for bit, cause in _CAUSES.items() if cfsr >> bit & 1]
    text = f"{_EXCEPTIONS.get(exception, f'exception {exception}')} ({', '.join(causes) or 'no cause recorded'}"
    text += f", address {address:#010x})" if cfsr & _ADDRESS_VALID else ")"
    function = image.function_at(pc)
    place = f" in {function.name}+{pc - function.address:#x}" if function else ""
    return TargetError(f"{text} at PC {pc:#010x}{place}")
