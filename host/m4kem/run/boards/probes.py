"""The ST-LINK probes that are plugged in, as Linux lists them."""

import contextlib
from pathlib import Path

_PRODUCTS = {"3748": "ST-LINK/V2"} | dict.fromkeys(("374b", "3752"), "ST-LINK/V2-1")
_PRODUCTS |= dict.fromkeys(("374e", "374f", "3753", "3754"), "STLINK-V3")


def find_probes(devices: Path = Path("/sys/bus/usb/devices")) -> list[tuple[str, str]]:
    """The kind and the serial number of each."""
    probes = []
    for device in sorted(devices.glob("*")):
        with contextlib.suppress(OSError):  # interfaces and hubs lack some of the files
            vendor, product, number = (
                (device / name).read_text("utf-8", "replace").removesuffix("\n")
                for name in ("idVendor", "idProduct", "serial")
            )
            if vendor == "0483" and product in _PRODUCTS:
                # Older probes give 12 raw bytes, which OpenOCD spells in hexadecimal.
                spelt = "".join(f"{ord(byte):02X}" for byte in number) if len(number) == 12 else number
                probes.append((_PRODUCTS[product], spelt))
    return probes
