"""What a report knows of a set from its name: ours from the catalogue, ML-KEM's from FIPS 203."""

from typing import NamedTuple

from .. import catalogue
from ..catalogue import Sizes


class Facts(NamedTuple):
    level: int
    sizes: Sizes

    @property
    def wire_bytes(self) -> int:
        return self.sizes.pk + self.sizes.ct

    def buffer_bytes(self, operation: str) -> int:
        pk, sk, ct, ss = self.sizes
        return {"keygen": pk + sk, "encaps": ct + ss + pk, "decaps": ss + ct + sk}[operation]


_ML_KEM = {
    "ml-kem-512": Facts(1, Sizes(800, 1632, 768, 32)),
    "ml-kem-768": Facts(3, Sizes(1184, 2400, 1088, 32)),
    "ml-kem-1024": Facts(5, Sizes(1568, 3168, 1568, 32)),
}


def facts_of(name: str) -> Facts | None:
    if kem_set := catalogue.kem_sets().get(name):
        return Facts(kem_set.level, kem_set.sizes)
    return _ML_KEM.get(name)
