"""A host.py lists every kernel, and each gives one result in all implementations, at its extremes and at random."""

import re

import pytest
from kernel_lists import listed
from support import ROOT

from m4kem.ct.kernels import kernels
from m4kem.ct.libraries import checkable
from m4kem.firmware import catalogue
from m4kem.firmware.parameters import include_folders


def results(target, name, impl):
    for probe, experiment in listed(target, name, impl):
        yield probe, [probe.result(experiment.perform(target, run)) for run in experiment.runs]


def global_assembly(image, name, impl):
    """That of the set or the library itself."""
    sources = [*catalogue.listed(name, "sources"), *catalogue.listed(name, impl)]
    own = [each for each in image.objects if image.source_of(each) in sources]
    return {symbol.name for symbol in kernels(image, own) if symbol.is_global}


@pytest.mark.parametrize("name", [*catalogue.scheme_sets(), *checkable()])
def test_the_list_is_complete_and_the_implementations_agree(target, name):
    headers = (ROOT / catalogue.folder_of(name), *(ROOT / each for each in include_folders(name)))
    paths = [folder / header for folder in headers for header in ("kernels.h", "steps.h")]
    contracts = "".join(path.read_text() for path in paths if path.is_file())
    expected = {}
    for impl in catalogue.implementations(name):
        found = list(results(target(name, impl), name, impl))
        assert found
        for place, (probe, result) in enumerate(found):
            earlier = sum(other.name == probe.name for other, _ in found[:place])
            assert expected.setdefault((probe.name, earlier), result) == result, f"{probe.name} of {impl}"
        assembly = global_assembly(target(name, impl).image, name, impl)
        assert not assembly - {probe.function for probe, _ in found if probe.timed}, "these are not listed"
        assert not assembly - set(re.findall(r"(\w+)\(", contracts)), "these have no contract"
