"""A board's serial port."""

import contextlib
import errno
import termios
import time
from collections.abc import Collection, Iterator

import serial
from serial.tools import list_ports

from ... import processes
from ...calls import Reports
from ...errors import LineError, UsageError

BAUD = 115200  # as in platforms/stm32/board.h
_POLL_SECONDS = 0.1
_ST = 0x0483


def usb_ports() -> list[tuple[str, str, str]]:
    """The device, USB id and serial number of each port."""
    ports = [port for port in list_ports.comports() if port.vid is not None]
    return sorted((port.device, f"{port.vid:04x}:{port.pid:04x}", port.serial_number or "") for port in ports)


def find_port(usb_ids: Collection[str], probe: str | None, wiring: str) -> str:
    """The one port with such an id. A probe's own port has the probe's serial number."""
    found = [
        (device, number)
        for device, usb_id, number in usb_ports()
        if usb_id in usb_ids and not (probe and usb_id.startswith(f"{_ST:04x}:") and number != probe)
    ]
    if not found:
        of_probe = f" for the probe {probe}" if probe else ""
        raise UsageError(f"no serial port of the board was found{of_probe}", f"{wiring}; or name the port with -u")
    if len(found) > 1:
        listed = ", ".join(f"{device} (serial number {number or 'unknown'})" for device, number in found)
        raise UsageError(f"several ports could be the board's: {listed}", "choose one with -u, or with --probe")
    return found[0][0]


def _refusal(device: str, error: Exception) -> UsageError:
    causes: dict[object, tuple[str, str]] = {
        errno.ENOENT: ("it does not exist", "plug the board in; m4kem doctor lists the ports"),
        errno.EACCES: ("permission denied", "join its group (sudo usermod -aG dialout $USER) and log in again"),
    }
    causes |= dict.fromkeys((errno.EBUSY, errno.EAGAIN), ("it is busy", "close the program that has it open"))
    cause, remedy = causes.get(getattr(error, "errno", None), (str(error), "m4kem doctor lists the serial ports"))
    return UsageError(f"cannot open the port {device}: {cause}", remedy)


class SerialLine:
    lossy = True

    def __init__(self, port: serial.Serial) -> None:
        self._port = port

    @contextlib.contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (OSError, termios.error) as error:  # pyserial's own errors are of the first kind
            raise LineError(f"the port {self._port.port} has gone: {error}", "is the cable in?") from None

    def discard_input(self) -> None:
        with self._connected():
            self._port.reset_input_buffer()

    def send(self, data: bytes) -> None:
        with self._connected():
            self._port.write(data)

    def receive(self, timeout: float) -> bytes:
        deadline = time.monotonic() + timeout
        with self._connected():
            while not (data := self._port.read(max(self._port.in_waiting, 1))) and time.monotonic() < deadline:
                if processes.stopping():
                    raise KeyboardInterrupt
        return data

    def reports(self) -> Reports:
        return {}


@contextlib.contextmanager
def open_port(device: str) -> Iterator[SerialLine]:
    try:
        port = serial.Serial(device, BAUD, timeout=_POLL_SECONDS, write_timeout=30, exclusive=True)
    except (OSError, ValueError, termios.error) as error:
        raise _refusal(device, error) from None
    with port:
        yield SerialLine(port)
