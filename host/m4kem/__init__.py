"""Benchmarks of post-quantum KEMs and signatures on the Arm Cortex-M4."""

__version__ = "0.1.0"
