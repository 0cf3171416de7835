"""The two checks of one implementation: its Cortex-M4 binary by traces, and its C under Valgrind."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..calls import require_success
from ..errors import UsageError, suggestion
from ..firmware import catalogue
from ..firmware.image import Image
from ..kinds.experiment import Experiment, probe_experiments
from ..kinds.implementation import Implementation
from ..target import Target, emulate
from .findings import Finding, locate
from .kernels import kernels, untraced
from .markers import Marker, exemptions, read_markers
from .memcheck import under_valgrind
from .tracer import Inconclusive, Launch, Tracer, trace_of

_KEY_BUDGET = 30_000_000  # instructions after which no further key pair is made, once there are two
_SKIP = "--skip-keygen checks the other operations alone"


@dataclass(frozen=True)
class Scope:
    messages: int
    stream: str
    with_keys: bool  # outside C runs under Valgrind too, which checks its key generation
    skip_keygen: bool
    exempt: Sequence[Marker]  # from the command line, without addresses


@dataclass(frozen=True)
class Examination:
    summary: str
    findings: Sequence[Finding]
    markers: Sequence[Marker] = ()
    remarks: Sequence[str] = ()
    unchecked: str = ""  # what was asked for and could not be checked


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _markers(image: Image, scope: Scope) -> list[Marker]:
    markers = list(read_markers(image))
    for given in scope.exempt:
        found = exemptions(image, given.kind, given.place, given.reason)
        if not found:
            hint = suggestion(given.place, image.symbols) or "if it was inlined, name the function that holds it"
            raise UsageError(f"--exempt: the image has no function '{given.place}'", hint)
        markers += found
    return markers


def _probe_experiments(subject: Implementation, target: Target, stream: str) -> list[Experiment]:
    """The probes of a library's set are the library's."""
    if subject.folder or subject.program != subject.name:
        return []
    return [experiment for _, experiment in probe_experiments(subject.owner, subject.probed(target), stream)]


def _own_objects(subject: Implementation, image: Image) -> list[str]:
    """Those of the libraries that it uses are checked with these."""
    if subject.folder:
        return image.objects
    sources = [source for key in ("sources", subject.impl) for source in catalogue.listed(subject.name, key)]
    return [name for name in image.objects if image.source_of(name) in sources]


def _trace_keygen(tracer: Tracer, target: Target, experiment: Experiment) -> str:
    """Why the traces of key generation settle nothing, if they do not. A trace cannot tell what will be public."""
    before = len(tracer.tally.findings)
    try:
        tracer.check(target, experiment)
    except Inconclusive:
        return f"key generation is not checked, as no two runs of it take the same public decisions; {_SKIP}"
    if any(finding.what != "division" for finding in tracer.tally.findings[before:]):
        return f"key generation depends on its randomness; --exempt declares what is public there, and {_SKIP}"
    return ""


def check_binary(image: Image, launch: Launch, subject: Implementation, scope: Scope) -> Examination:
    folder, unchecked = subject.folder, ""
    markers, remarks = _markers(image, scope), []
    tracer = Tracer(image, markers, launch, warm_up=image.outside)

    with tracer.open() as traced, launch([]) as plain:
        experiments, further = [], 0
        if not subject.is_library:
            running = subject.running(plain)
            keygen = running.keygen_experiment(scope.stream, 1)
            first = require_success(keygen.perform(traced, keygen.runs[0]), keygen.name)
            if not scope.skip_keygen:
                tracer.note_divisions(keygen, [trace_of(first)])
            further = max(1, min(scope.messages, _KEY_BUDGET // max(trace_of(first).instructions, 1)))
            experiments += running.experiments(first.outputs, scope.stream, scope.messages, further)
        experiments += _probe_experiments(subject, plain, scope.stream)
        for experiment in experiments:
            try:
                tracer.check(traced, experiment)
            except Inconclusive:
                if not experiment.retries:
                    raise
                if folder:  # our own sets have probes for one attempt, and Valgrind
                    unchecked = f"{experiment.name} is checked only up to public decisions that part all its runs"
        # Our sets, and C under --with-keys, have their key generation checked by Valgrind and by probes.
        if folder and not scope.skip_keygen and not (scope.with_keys and folder.is_portable):
            unchecked = _trace_keygen(tracer, traced, running.keygen_experiment(scope.stream, 1 + further)) or unchecked

    tally, assembly = tracer.tally, kernels(image, _own_objects(subject, image))
    missed = [] if tally.findings else untraced(assembly, tally.code)
    if folder and missed:
        remarks.append(f"not traced, as no compared run reaches them: {', '.join(k.name for k in missed)}")
    elif missed:
        advice = f"no compared run goes through it: add a probe to {catalogue.folder_of(subject.owner)}/host.py"
        tally.findings += [Finding("untraced Thumb-2", locate(image, kernel.address), advice) for kernel in missed]
    if unchecked and tally.findings:
        remarks.append(unchecked)

    parts = [f"{_counted(tally.whole, 'trace')} agree"]
    if scope.skip_keygen and not subject.is_library:
        parts[0] += ", key generation left out"
    if tally.partial:
        parts.append(f"{tally.partial} more up to a public decision")
    if assembly:
        parts.append(f"{len(assembly) - len(missed)} of {_counted(len(assembly), 'kernel')} covered")
    if tally.exempt:
        parts.append(f"{100 * tally.exempt / tally.instructions:.2g} % of the instructions exempt")
    markers += [Marker("public", each.function, each.public) for each in experiments if each.public]
    return Examination("; ".join(parts), tally.findings, markers, remarks, unchecked)


def check_source(host: Image, binary: Image, subject: Implementation, scope: Scope, timeout: float) -> Examination:
    """`binary` is the same C built for the Cortex-M4, which alone holds the markers."""
    markers = _markers(binary, scope)
    # Outside Valgrind the same program runs at full speed, so it prepares the inputs.
    with under_valgrind(host, markers, timeout) as checked, emulate(host, timeout=timeout) as plain:
        # Valgrind follows what a value depends on, whatever the value is, so one run of a path shows as much as many.
        if not subject.is_library:
            running = subject.running(plain)
            keygen = running.keygen_experiment(scope.stream, 1)
            (run,) = keygen.runs
            first = keygen.perform(plain, run) if scope.skip_keygen else checked.perform(keygen, run)
            for experiment in running.experiments(require_success(first, keygen.name).outputs, scope.stream, 1, 0):
                for run in (experiment.runs[0], experiment.runs[-1]):  # such as a valid input and a rejected one
                    checked.perform(experiment, run)
        for experiment in _probe_experiments(subject, plain, scope.stream):
            if not experiment.public:
                checked.perform(experiment, experiment.runs[-1])
    return Examination(
        f"no secret steers a branch or an address in {_counted(checked.calls, 'call')}", checked.findings
    )
