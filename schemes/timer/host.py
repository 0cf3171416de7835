"""TiMER has SMAUG-T's keys, rejection and kernels."""

from schemes.smaugt.host import SmaugT, probes

__all__ = ["SmaugT", "probes"]
