"""Firmware that runs as a child process: in QEMU, or built for the host."""

import contextlib
import json
import mmap
import os
import select
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from .. import processes, tools
from ..calls import Reports
from ..errors import TargetError
from ..firmware.image import Image
from .link import PROCESS_SECONDS
from .plugins import Plugin, plugin_library

# The labels of platforms/cortex-m/call.S between which a plugin watches.
_PLUGIN_MARKS = {
    "enter": "core_call_enter",
    "leave": "core_call_leave",
    "pause": "randombytes",
    "resume": "core_random_return",
}
_MAILBOX_BYTES, _SLOTS, _SLOT_BYTES = 16 << 20, 32, 8192


class ProcessLine:
    """A line over a child's standard input and output."""

    lossy = False

    def __init__(self, process: "subprocess.Popen[bytes]", log: Path, outputs: Mapping[str, IO[str]]) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        self._log = log
        self._outputs = outputs

    def messages(self) -> str:
        """All that the child has written to its standard error."""
        return self._log.read_text(errors="replace")

    def _ended(self) -> TargetError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        return TargetError(f"the run ended with status {self._process.returncode}\n{self.messages()[:4000]}".rstrip())

    def send(self, data: bytes) -> None:
        try:
            os.write(self._input, data)
        except BrokenPipeError:
            raise self._ended() from None

    def receive(self, timeout: float) -> bytes:
        if not select.select([self._output], [], [], min(timeout, 3600))[0]:
            return b""
        data = os.read(self._output, 1 << 16)
        if not data:
            raise self._ended()
        return data

    def reports(self) -> Reports:
        lines = {name: output.readline() for name, output in self._outputs.items()}
        for name, line in lines.items():
            if not line.endswith("\n"):
                raise TargetError(f"the plugin '{name}' reported nothing of the call\n{self.messages()}".rstrip())
        return {name: json.loads(line) for name, line in lines.items()}


class MailboxLine(ProcessLine):
    """Packets in memory that QEMU shares, each announced by the number of its slot: see platforms/qemu/hal.c."""

    def __init__(
        self, process: "subprocess.Popen[bytes]", log: Path, outputs: Mapping[str, IO[str]], mailbox: mmap.mmap
    ) -> None:
        super().__init__(process, log, outputs)
        self._mailbox = mailbox
        self._slot = 0
        select.select([self._output], [], [], PROCESS_SECONDS)  # the firmware speaks first

    def send(self, data: bytes) -> None:
        for at in range(0, len(data), _SLOT_BYTES - 4):
            packet = data[at : at + _SLOT_BYTES - 4]
            self._slot = (self._slot + 1) % _SLOTS
            self._mailbox.seek(self._slot * _SLOT_BYTES)
            self._mailbox.write(len(packet).to_bytes(4, "little") + packet)
            super().send(bytes([self._slot]))

    def receive(self, timeout: float) -> bytes:
        return b"".join(map(self._packet, super().receive(timeout)))

    def _packet(self, slot: int) -> bytes:
        self._mailbox.seek((_SLOTS + slot % _SLOTS) * _SLOT_BYTES)
        return self._mailbox.read(min(int.from_bytes(self._mailbox.read(4), "little"), _SLOT_BYTES - 4))


def _plugin_argument(plugin: Plugin, image: Image, output: Path) -> str:
    options = [("file", str(plugin_library(plugin.name))), *plugin.options, ("out", str(output))]
    options += [(name, hex(image.symbol(label).address)) for name, label in _PLUGIN_MARKS.items()]
    return ",".join(f"{name}={value.replace(',', ',,')}" for name, value in options)


def _command(image: Image, plugins: Sequence[Plugin], folder: Path, wrapper: Sequence[str]) -> list[str]:
    if not image.thumb_bit:
        return [*wrapper, str(image.elf)]
    command = [tools.qemu(), "-machine", "mps2-an386", "-nodefaults", "-display", "none", "-kernel", str(image.elf)]
    # No semihosting, monitor, drive or network: the mailbox and the UART are all that the firmware can reach.
    command += ["-no-user-config", "-nic", "none", "-machine", "memory-backend=mailbox"]
    command += ["-object", f"memory-backend-file,id=mailbox,size={_MAILBOX_BYTES},mem-path=mailbox,share=on"]
    command += ["-chardev", "stdio,id=slots,signal=off", "-serial", "chardev:slots"]
    for plugin in plugins:
        command += ["-plugin", _plugin_argument(plugin, image, folder / plugin.name)]
    return command


@contextlib.contextmanager
def launch(image: Image, plugins: Sequence[Plugin] = (), wrapper: Sequence[str] = ()) -> Iterator[ProcessLine]:
    """Run an image until the block ends. `wrapper` is a command to run a host image under."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="m4kem-")))
        outputs = {plugin.name: stack.enter_context((folder / plugin.name).open("a+")) for plugin in plugins}
        log = stack.enter_context((folder / "log").open("wb"))
        command = _command(image, plugins, folder, wrapper)
        if image.thumb_bit:
            with (folder / "mailbox").open("w+b") as file:
                file.write(bytes(2 * _SLOTS * _SLOT_BYTES))  # a full disk is an error now, and not a signal later
                file.truncate(_MAILBOX_BYTES)
                mailbox = stack.enter_context(mmap.mmap(file.fileno(), 0))
        process = stack.enter_context(processes.tethered(command, stdin=subprocess.PIPE, stderr=log, cwd=folder))
        ends = process, folder / "log", outputs
        yield MailboxLine(*ends, mailbox) if image.thumb_bit else ProcessLine(*ends)
