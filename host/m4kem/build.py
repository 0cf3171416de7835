"""Builds the suite's own images, through make."""

from collections.abc import Sequence

from .errors import BuildError
from .firmware.image import Image
from .firmware.sources import firmware_root
from .firmware.toolchain import Config, make_goals, toolchain

__all__ = ["Config", "build_image", "build_images"]


def build_images(config: Config, wanted: Sequence[tuple[str, str]], jobs: int = 1) -> list[Image | BuildError]:
    """Build each (set or library, implementation). One that fails yields its error, never an older image."""
    chain = toolchain(config)
    goals = [chain.folder / f"{program}-{impl}.elf" for program, impl in wanted]
    try:
        if goals:
            programs = " ".join(sorted({program for program, _ in wanted}))
            make_goals(config, [f"SETS={programs}", *map(str, goals)], jobs)
    except BuildError as error:
        if len(wanted) == 1:
            return [error]
        return [build_images(config, [one])[0] for one in wanted]  # tells whose messages are whose
    return [Image(firmware_root() / goal, chain) for goal in goals]


def build_image(config: Config, program: str, impl: str, jobs: int = 1) -> Image:
    (image,) = build_images(config, [(program, impl)], jobs)
    if isinstance(image, BuildError):
        raise image
    return image
