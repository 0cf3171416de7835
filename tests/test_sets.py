"""What the sets in the catalogue must pass."""

import hashlib
import os
import subprocess
import sys

import pytest
from support import ROOT, each_impl, m4kem, sampled

from m4kem.ct.libraries import checkable
from m4kem.firmware.catalogue import scheme_sets

every_set = pytest.mark.parametrize("name", scheme_sets())
MESSAGES = 12 if os.environ.get("EVERY_SET") else 4


@pytest.mark.parametrize(("name", "impl"), each_impl(scheme_sets()))
def test_the_records_match_the_pinned_digest(name, impl):
    count = {"kem": 100, "sign": 20}[scheme_sets()[name].kind]
    assert f"{count} records match the pinned SHA-256" in m4kem("kat", name, "--impl", impl)


@every_set
def test_the_authors_files_pass(name, vectors):
    """A file that has the pinned digest is what the test above has just regenerated."""
    files = sorted((vectors / name).glob("*.rsp"))
    pinned = scheme_sets()[name].kat_digest
    files = [path for path in files if hashlib.sha256(path.read_bytes()).hexdigest() != pinned]
    records = sum(path.read_text().count("\ncount = ") for path in files)
    output = m4kem("kat", name, "-j1", *(f"--rsp={path}" for path in files))
    assert output.count(f" {records} records match") == len(each_impl([name]))


@pytest.mark.parametrize("name", sampled(current_too=True))
def test_conformance(name):
    assert "all agree with ref" in m4kem("test", name, "-j1", "-i", 2)


@pytest.mark.parametrize("name", sampled(current_too=True))
def test_portable_code_under_the_sanitizers(name):
    assert " ok " in m4kem("test", name, "-p", "host", "-o", "size", "-i", 2)


def constant_time(name, *options):
    """Without the libraries that it uses, which have tests of their own."""
    others = [other for other in checkable() if other != name]
    return m4kem("ct", name, "-j1", "-i", MESSAGES, *options, "--exclude", *others)


@pytest.mark.parametrize("name", [*sampled(current_too=True), *checkable()])
def test_constant_time(name):
    assert " ok " in constant_time(name)


@pytest.mark.parametrize("name", [*sampled(current_only=True), *checkable()])
def test_constant_time_at_os(name):
    """There compilers add branches and divisions."""
    assert " ok " in constant_time(name, "-o", "size", "--no-valgrind")


@pytest.mark.parametrize(
    "generator",
    [f"{top}.{path.parent.name}.tables" for top in ("common", "schemes") for path in (ROOT / top).glob("*/tables.py")],
)
def test_committed_tables_are_the_derived_ones(generator):
    done = subprocess.run([sys.executable, "-m", generator, "--check"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
