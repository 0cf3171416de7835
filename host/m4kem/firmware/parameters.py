"""The values of a set's macros, as the C preprocessor gives them."""

import functools
import re
import tempfile
from pathlib import Path
from typing import Any

from .. import tools
from . import catalogue
from .toolchain import run_tool

_MARK = "m4kem_value"


def include_folders(program: str) -> list[str]:
    """Where a set's or a library's sources find their headers, from the firmware's root."""
    schemes = map(catalogue.folder_of, catalogue.words(f"{program}.scheme"))
    return ["common", "asm", *schemes, *catalogue.listed(program, "includes")]


@functools.cache
def macros(program: str, *names: str, header: str = "params.h") -> tuple[Any, ...]:
    """Each name is an expression in whole numbers, or several with commas between them, which give a tuple."""
    flags = [*(f"-I{folder}" for folder in include_folders(program)), f'-DPARAMS_FILE="params/{program}.h"']
    with tempfile.TemporaryDirectory(prefix="m4kem-") as folder:
        source = Path(folder) / "values.c"
        source.write_text(f'#include "{header}"\n' + "".join(f"{_MARK} {name}\n" for name in names))
        _, *texts = run_tool([tools.cross_compiler(), "-E", "-P", *flags, source]).split(_MARK)
    plain = (re.sub(r"(?<=[0-9A-Fa-f])[uUlL]+\b", "", " ".join(text.split())).replace("/", "//") for text in texts)
    return tuple(eval(text, {"__builtins__": {}}) for text in plain)
