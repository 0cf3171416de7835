"""The lists of kernels in the host.py files, for tests that hold a kernel to a model on the listed arguments."""

from m4kem.firmware.catalogue import scheme_sets
from m4kem.kinds.experiment import probe_experiments
from m4kem.kinds.implementation import Implementation


def subject_of(target, name, impl=""):
    """`name` is a set or a library that the running firmware holds."""
    return Implementation(name, impl, scheme_sets().get(name)).probed(target)


def listed(target, name, impl=""):
    """Each probe with its experiment."""
    owner = scheme_sets()[name].owner if name in scheme_sets() else name
    return probe_experiments(owner, subject_of(target, name, impl), "tests")


def listed_calls(target, name, kernel):
    """The arguments and the call of each run: the lowest values, the highest, random ones, and a mix of both ends."""
    experiment = next(experiment for probe, experiment in listed(target, name) if probe.name == kernel)
    return [(run.arguments, experiment.perform(target, run)) for run in experiment.runs]
