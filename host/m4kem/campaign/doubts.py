"""What makes a figure of a row a lower bound, or doubtful."""

from collections.abc import Iterator, Sequence

from ..calls import Call
from ..results.rows import AT_LEAST
from ..target import GUARD_BYTES, Target

_BANK = "core_bank_"  # memory.ld names the start of each further SRAM bank so
_WAIT_STATES = 0xF  # of FLASH_ACR


def _banks_crossed(calls: Sequence[Call], target: Target) -> Iterator[str]:
    at = {name: symbol.address for name, symbol in target.image.symbols.items() if name.startswith("core_")}
    top = at["core_call_stack"] + target.hello.stack_bytes
    areas = {
        "the stack": (top - max(call.stack_bytes for call in calls), top),
        "static data": (at["core_bss"], at["core_data_end"]),
        "the heap": (at["core_heap"], at["core_heap"] + max(call.heap_bytes for call in calls)),
        "a buffer": (at["core_arena"], at["core_arena"] + GUARD_BYTES + max(call.buffer_bytes for call in calls)),
    }
    for what, (start, end) in areas.items():
        for border in (address for name, address in at.items() if name.startswith(_BANK) and start < address < end):
            yield f"{what} crosses into another SRAM bank at {border:#x}, which changes its speed and can leak timing"


def doubts(calls: Sequence[Call], target: Target) -> Iterator[str]:
    # The suite's sets wipe all their stack, so the paint shows all of it.
    if target.image.outside and not all(call.stack_is_exact for call in calls):
        yield f"{AT_LEAST}stack counts only down to the deepest write, as sp could not be followed here"
    if kept := max(call.heap_kept for call in calls):
        yield f"{AT_LEAST}it leaves {kept:,} bytes of heap allocated, and later calls may add to them"
    yield from _banks_crossed(calls, target)
    if target.image.toolchain.ram_code != "none" and not target.image.extent("core_ram_code"):
        yield "no code ran from RAM, as none that is marked as hot fits there"
    if target.hello.flash_banks == 1 and target.hello.flash_acr & _WAIT_STATES:
        yield "DBANK is cleared, so this chip's flash is read twice as fast as it is from the factory"
