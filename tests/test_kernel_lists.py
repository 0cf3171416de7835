"""Every kernel that a host.py lists gives the same result in each implementation, at its extremes and at random."""

import pytest
from support import IMPLS

from m4kem.ct.libraries import checkable
from m4kem.firmware.catalogue import scheme_sets
from m4kem.kinds.experiment import probe_experiments
from m4kem.kinds.implementation import Implementation


def results(subject, target):
    for probe, experiment in probe_experiments(subject.owner, subject.probed(target), "twins"):
        yield probe.function, [probe.result(experiment.perform(target, run)) for run in experiment.runs]


@pytest.mark.parametrize("name", [*scheme_sets(), *checkable()])
def test_the_implementations_agree(target, name):
    subjects = (Implementation(name, impl, scheme_sets().get(name)) for impl in IMPLS)
    expected, *others = (list(results(subject, target(name, subject.impl))) for subject in subjects)
    assert expected
    for found in others:
        shared = {function for function, _ in expected} & {function for function, _ in found}
        for (function, wanted), (_, got) in zip(
            *([each for each in listed if each[0] in shared] for listed in (expected, found)), strict=True
        ):
            assert got == wanted, function
