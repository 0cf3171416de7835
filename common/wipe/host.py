"""An area of whole lines and a remainder."""

from collections.abc import Iterator

from m4kem.calls import InOut
from m4kem.kinds.probe import Probe, Subject


def probes(subject: Subject) -> Iterator[Probe]:
    yield Probe("wipe_words", lambda d: [InOut(d.bytes(300), secret=True), 300])
