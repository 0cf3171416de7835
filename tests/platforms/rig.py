"""A board on a bench: an unmodified image in Unicorn, its UART on a pty, and a line that can misbehave."""

import contextlib
import ctypes
import os
import select
import threading
import tty

import unicorn
from chips import CHIPS, SYST_CSR, SYST_CVR, SYST_RVR, VTOR, Refused
from elftools.elf.elffile import ELFFile
from stand_in import image_of, stand_in_openocd
from unicorn import arm_const as arm

FLASH, SECOND_BANK, RAM = 0x08000000, 0x10000000, 0x20000000
DELAY = 0x5FFFFFFC  # not on the chip: a write lets that many cycles pass
RETURN = FLASH + 0xFFFF0  # where a handler returns to
END = 0xC0


class Wire:
    """The UART's side of the pty. `to_host` and `to_board` may change each frame; they get its number too."""

    def __init__(self):
        self.to_host = self.to_board = lambda number, frame: frame
        self.counts = {"to_host": 0, "to_board": 0}
        self.overruns = 0
        self.plug()

    def plug(self):
        self.master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.clear()

    def unplug(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self._slave)
            self.master = None

    def clear(self):
        self._incoming, self._received, self._outgoing, self._polls = b"", bytearray(), bytearray(), 0

    @property
    def name(self):
        return os.ttyname(self._slave)

    def _pass(self, direction, frame):
        self.counts[direction] += 1
        return getattr(self, direction)(self.counts[direction], bytes(frame))

    def _fetch(self, wait):
        if self.master is not None and select.select([self.master], [], [], wait)[0]:
            self._incoming += os.read(self.master, 4096)
        while (end := self._incoming.find(END, 1)) > 0:
            self._received += self._pass("to_board", self._incoming[: end + 1])
            self._incoming = self._incoming[end + 1 :]

    def pending(self):
        """A second poll in a row means that the firmware waits for a byte."""
        self._polls += 1
        if not self._received and self._polls > 1:
            self._fetch(0.02)
        return bool(self._received)

    def take(self):
        self._polls = 0
        return self._received.pop(0)

    def put(self, byte):
        self._polls = 0
        self._outgoing.append(byte)
        if byte == END and len(self._outgoing) > 1:
            # The UART holds one byte of all that came while the firmware was not reading.
            self._fetch(0)
            self.overruns += len(self._received) > 1
            del self._received[1:]
            data, self._outgoing = self._pass("to_host", self._outgoing), bytearray()
            if self.master is not None:
                os.write(self.master, data)


class Machine(threading.Thread):
    """One run of an image from reset. Its counter advances by instructions with `exact`, else by reads and calls."""

    def __init__(self, rig, image):
        super().__init__(daemon=True)
        self.rig, self.chip = rig, CHIPS[rig.board](rig.wire)
        self.chip.dead = rig.dead
        self.chip.registers |= rig.option_bytes
        self.stopping = self.tick_due = False
        self._next_tick = None
        self.uc = uc = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
        uc.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        uc.mem_map(FLASH, 1 << 20, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self._ram = ctypes.create_string_buffer(os.urandom(self.chip.RAM_BYTES))
        self._map_ram(RAM, 0, self.chip.RAM_BYTES)
        if self.chip.SECOND_BANK is None:
            uc.mem_map(SECOND_BANK, 64 << 10, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        else:
            self._map_ram(SECOND_BANK, self.chip.SECOND_BANK, 64 << 10)
        for base in (0x40000000, 0xE0000000):
            uc.mmio_map(base, 0x20000000 if base == 0x40000000 else 0x100000, self._read, base, self._write, base)
        with image.open("rb") as file:
            elf = ELFFile(file)
            symbols = {s.name: s["st_value"] for s in elf.get_section_by_name(".symtab").iter_symbols()}
            for segment in elf.iter_segments("PT_LOAD"):
                if segment["p_filesz"]:
                    assert FLASH <= segment["p_paddr"] < RAM, "OpenOCD can only program the flash"
                    uc.mem_write(segment["p_paddr"], segment.data())
        if rig.exact:
            uc.hook_add(unicorn.UC_HOOK_CODE, self._count)
        else:
            self._calibrations = symbols["core_nothing"], symbols["randombytes"]
            uc.hook_add(unicorn.UC_HOOK_CODE, self._call, None, symbols["core_call_enter"], symbols["core_call_enter"])

    def _map_ram(self, address, offset, size):
        self.uc.mem_map_ptr(address, size, unicorn.UC_PROT_ALL, ctypes.addressof(self._ram) + offset)

    def _call(self, uc, address, size, _):
        self.chip.cycles += uc.reg_read(arm.UC_ARM_REG_R12) not in self._calibrations

    def _count(self, uc, address, size, _):
        self.chip.cycles += 1

    def _guarded(self, access, *arguments):
        if self.stopping:
            self.uc.emu_stop()
            return 0
        try:
            return access(*arguments)
        except Refused as refusal:
            self.rig.refusals.append(str(refusal))
            self.stopping = True
            return 0

    def _read(self, uc, offset, size, base):
        self.chip.cycles += not self.rig.exact
        return self._guarded(self.chip.read, base + offset)

    def _write(self, uc, offset, size, value, base):
        address, registers = base + offset, self.chip.registers
        if address == DELAY:
            self.chip.cycles += value
            self.tick_due = registers[SYST_CSR] & 3 == 3 and self.chip.cycles >= self._next_tick
            return
        value = self.rig.mistake(address, value)
        if value is not None:
            self._guarded(self.chip.write, address, value)
        if address == self.chip.MEMRMP and registers[address] == 3:
            self._map_ram(0, 0, self.chip.SRAM1_BYTES)
        if address in (SYST_CVR, SYST_CSR):
            self._restart_tick()

    def _restart_tick(self):
        registers = self.chip.registers
        self._next_tick = self.chip.cycles + (registers[SYST_RVR] + 1) * (1 if registers[SYST_CSR] & 4 else 8)

    def _word(self, address):
        return int.from_bytes(self.uc.mem_read(address, 4), "little")

    def _interrupt(self):
        """Unicorn has no NVIC, so SysTick's handler is called by hand."""
        context = self.uc.context_save()
        self.uc.reg_write(arm.UC_ARM_REG_SP, self.uc.reg_read(arm.UC_ARM_REG_SP) - 32 & ~7)
        self.uc.reg_write(arm.UC_ARM_REG_LR, RETURN | 1)
        self.uc.emu_start(self._word(self.chip.registers[VTOR] + 4 * 15), RETURN)
        self.uc.context_restore(context)
        self._restart_tick()

    def run(self):
        """A `wfi` in the code under test is where a tick that is due arrives."""
        self.uc.reg_write(arm.UC_ARM_REG_SP, self._word(FLASH))
        pc = self._word(FLASH + 4)
        try:
            while not self.stopping:
                self.uc.emu_start(pc | 1, RETURN)
                pc = self.uc.reg_read(arm.UC_ARM_REG_PC)
                if self.tick_due and not self.stopping:
                    self._interrupt()
        except unicorn.UcError as error:
            self.rig.refusals.append(f"{error} at {self.uc.reg_read(arm.UC_ARM_REG_PC):#x}")

    def stop(self):
        self.stopping = True
        while self.is_alive() and threading.current_thread() is not self:
            self.uc.emu_stop()
            self.join(0.1)


class Rig:
    def __init__(self, board, folder):
        self.board, self.wire, self.machine = board, Wire(), None
        self.port = folder / "port"
        self.port.symlink_to(self.wire.name)
        self.flashes, self.refusals = [], []
        self.mistake = lambda address, value: value  # may change a write to a register, or drop it with None
        self.flash_fails = lambda number: False
        self.dead, self.exact = set(), False
        self.option_bytes = {}

    def flash(self, arguments):
        self.flashes.append(arguments)
        if self.flash_fails(len(self.flashes)):
            return 1, "Error: checksum mismatch\n** Verify Failed **"
        self.reset()
        return 0, "** Verified OK **"

    def reset(self, image=None):
        self.halt()
        self.wire.clear()
        self.machine = Machine(self, image or image_of(self.flashes[-1]))
        self.machine.start()

    def halt(self):
        if self.machine:
            self.machine.stop()

    def unplug(self):
        self.port.unlink(missing_ok=True)
        self.wire.unplug()

    def plug(self):
        self.halt()
        self.wire.plug()
        self.port.symlink_to(self.wire.name)

    @property
    def options(self):
        return ["-p", self.board, "-u", self.port, "--probe", "NOSUCHPROBE"]


@contextlib.contextmanager
def rigged(board, folder):
    rig = Rig(board, folder)
    with stand_in_openocd(rig.flash) as rig.env:
        try:
            yield rig
        finally:
            rig.halt()
            rig.unplug()
