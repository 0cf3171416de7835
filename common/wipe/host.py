"""An area of whole lines and a remainder."""

from collections.abc import Iterator

from m4kem.kinds.probe import Probe, Subject


def probes(subject: Subject) -> Iterator[Probe]:
    yield Probe("wipe_words", lambda d: [d.in_place(300), 300], case="300B")
