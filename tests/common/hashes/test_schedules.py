"""The searches in tools/, and the schedules that the assembly has from them."""

import re

from support import ROOT

from common.aes.tables import sbox
from tools import aes_sbox_order, keccak_schedule


def test_keccaks_round_has_the_fewest_reloads_that_there_are():
    written = re.findall(r"^ +reload ", (ROOT / "asm/sha3/keccak.S").read_text(), re.M)
    assert len(written) == keccak_schedule.reloads(keccak_schedule.schedule())


def test_an_annealed_s_box_is_right_in_its_registers():
    lines = aes_sbox_order.search(seed=1, steps=1000)
    registers = {f"r{4 + bit}": sum((x >> bit & 1) << x for x in range(256)) for bit in range(8)}
    homes = {f"u{bit}": f"r{11 - bit}" for bit in range(8)}
    for kind, out, *fields in (line.replace(",", " ").split() for line in lines):
        if kind == "vmov":
            registers[out] = registers[homes[fields[0]]]
            continue
        if kind == "restore":
            value = registers[fields[1]]
        else:
            a, b = (registers[homes[name]] for name in fields[1:])
            value = a ^ b if kind == "sum" else a & b
        homes[out], registers[fields[0]] = fields[0], value
    assert [sum((registers[f"r{4 + bit}"] >> x & 1) << bit for bit in range(8)) ^ 0x63 for x in range(256)] == sbox()
    assert len(lines) <= 128
