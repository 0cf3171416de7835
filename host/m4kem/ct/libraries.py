"""Which libraries a run of the check covers."""

from ..firmware import catalogue
from ..kinds.hosts import host_of


def checkable() -> list[str]:
    """Those with probes, and those with assembly, which must have them. Others are traced within the sets."""

    def has_assembly(name: str) -> bool:
        sources = (
            source for key in ("sources", *catalogue.implementations()) for source in catalogue.listed(name, key)
        )
        return any(source.endswith(".S") for source in sources)

    return [name for name in catalogue.words("LIBRARIES") if hasattr(host_of(name), "probes") or has_assembly(name)]
