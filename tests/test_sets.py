"""What every set in the catalogue must pass."""

import subprocess
import sys

import pytest
from support import ROOT, each_impl, m4kem

from m4kem.ct.libraries import checkable
from m4kem.firmware.catalogue import scheme_sets, variables

every_set = pytest.mark.parametrize("name", scheme_sets())


@pytest.mark.parametrize(("name", "impl"), each_impl(scheme_sets()))
def test_the_records_match_the_pinned_digest(name, impl):
    count = {"kem": 100, "sign": 20}[scheme_sets()[name].kind]
    assert f"{count} records match the pinned SHA-256" in m4kem("kat", name, "--impl", impl)


@every_set
def test_the_authors_files_pass(name, vectors):
    files = sorted((vectors / name).glob("*.rsp"))
    records = sum(path.read_text().count("\ncount = ") for path in files)
    output = m4kem("kat", name, "-j1", *(f"--rsp={path}" for path in files))
    assert output.count(f" {records} records match") == len(each_impl([name]))


@every_set
def test_conformance(name):
    assert "all agree with ref" in m4kem("test", name, "-j1", "-i", 2)


@every_set
def test_portable_code_under_the_sanitizers(name):
    assert " ok " in m4kem("test", name, "-p", "host", "-o", "size", "-i", 2)


@pytest.mark.parametrize("opt", ["speed", "size"])
@pytest.mark.parametrize("name", [*variables()["SCHEMES"].split(), *checkable()])
def test_constant_time(name, opt):
    """At -Os too, where compilers add branches and divisions."""
    assert " ok " in m4kem("ct", f"{name}*" if name == "timer" else name, "-o", opt, "-j1")


@pytest.mark.parametrize(
    "generator",
    [f"{top}.{path.parent.name}.tables" for top in ("common", "schemes") for path in (ROOT / top).glob("*/tables.py")],
)
def test_committed_tables_are_the_derived_ones(generator):
    done = subprocess.run([sys.executable, "-m", generator, "--check"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
