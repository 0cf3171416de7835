"""No seed is known that exceeds the sampler's budget, so build the sampler with a small one."""

import ctypes
import itertools
import re
import subprocess

import lac_model as model
from support import ROOT

SMALL_BUDGET = 96  # near the mean for lac-128


def test_seeds_on_both_sides_of_the_budget_give_the_right_vector(tmp_path):
    p, scheme = model.SETS[0], ROOT / "schemes" / "lac"
    params = (scheme / "params" / f"{p.name}.h").read_text()
    (tmp_path / "small.h").write_text(re.sub(r"(RESERVE_BUDGET +)\d+", rf"\g<1>{SMALL_BUDGET}", params))
    sources = [scheme / "sample.c", scheme / "portable" / "place.c", scheme / "portable" / "poly.c"]
    sources += [path for library in ("aes", "sha2", "wipe") for path in (ROOT / "common" / library).rglob("*.c")]
    flags = ["-shared", "-fPIC", '-DPARAMS_FILE="small.h"', *(f"-I{d}" for d in (tmp_path, scheme, ROOT / "common"))]
    subprocess.run(["cc", *flags, *sources, "-o", tmp_path / "sampler.so"], check=True, timeout=300)
    sample_secret = ctypes.CDLL(str(tmp_path / "sampler.so")).sample_secret

    needed = set()
    for number in range(200):
        seed, used = number.to_bytes(32, "big"), itertools.count()
        spare = (word for word, _ in zip(model.words(model.reserve(seed)), used, strict=False))
        expected = model.place(p, model.words(model.stream(seed, 2 * p.weight)), spare)
        vector = ctypes.create_string_buffer(p.n)
        sample_secret(ctypes.create_string_buffer(p.n // 4), vector, seed)
        assert vector.raw == bytes(c % 256 for c in expected)
        needed.add(next(used))
    assert {SMALL_BUDGET - 1, SMALL_BUDGET, SMALL_BUDGET + 1} <= needed
