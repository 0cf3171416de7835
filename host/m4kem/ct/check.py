"""The two checks of one implementation: its Cortex-M4 binary by traces, and its C under Valgrind."""

from collections.abc import Sequence
from dataclasses import dataclass

from .. import catalogue
from ..campaign import Campaign, Subject
from ..errors import UsageError, suggestion
from ..image import Image
from ..kem import Kem, derive_seed, require_success
from ..target import Target, emulate
from . import probe, probes
from .experiments import Experiment, further_key_pairs, kem_experiments, keygen_experiment, probe_experiment
from .findings import Finding, locate
from .kernels import kernels, untraced
from .markers import Marker, exemptions, read_markers
from .memcheck import under_valgrind
from .tracer import Inconclusive, Tracer, trace_of

_SKIP = "--skip-keygen checks the other operations alone"


@dataclass(frozen=True)
class Settings:
    messages: int
    stream: str
    with_keys: bool  # outside C runs under Valgrind too, which checks its key generation
    skip_keygen: bool
    exempt: Sequence[Marker]  # from the command line, without addresses


@dataclass(frozen=True)
class Outcome:
    summary: str
    findings: Sequence[Finding]
    markers: Sequence[Marker] = ()
    remarks: Sequence[str] = ()
    unchecked: str = ""  # what was asked for and could not be checked


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _is_kem(subject: Subject) -> bool:
    return bool(subject.kem_set or subject.folder)


def _owner(subject: Subject) -> str:
    return subject.kem_set.scheme if subject.kem_set else subject.name


def _markers(image: Image, settings: Settings) -> list[Marker]:
    markers = list(read_markers(image))
    for given in settings.exempt:
        found = exemptions(image, given.kind, given.place, given.reason)
        if not found:
            hint = suggestion(given.place, image.symbols) or "if it was inlined, name the function that holds it"
            raise UsageError(f"--exempt: the image has no function '{given.place}'", hint)
        markers += found
    return markers


def _probe_experiments(subject: Subject, impl: str, target: Target, stream: str) -> list[Experiment]:
    source = None if subject.folder else probes.source_of(_owner(subject))
    target.seed(derive_seed(f"{stream}/probes", 0))
    # A probe's arguments may refer to a loop variable of its source, so each is drawn before the next is asked for.
    found = source(probe.Subject(subject.name, impl, target)) if source else ()
    return [probe_experiment(each, stream) for each in found]


def _own_objects(subject: Subject, image: Image) -> list[str]:
    """Those of the libraries that it uses are checked with these."""
    if subject.folder:
        return image.objects
    if subject.kem_set:
        return [name for name in image.objects if name.startswith(f"{image.toolchain.folder / subject.name}/")]
    sources = " ".join(catalogue.declared(subject.name, key) for key in ("sources", subject.impl)).split()
    return [name for name in image.objects if name.endswith(tuple(f"/{source}.o" for source in sources))]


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


def check_binary(campaign: Campaign, subject: Subject, settings: Settings) -> Outcome:
    image, outside = campaign.image(subject), subject.folder is not None
    # Our sets, and C under --with-keys, have their key generation checked by Valgrind and by probes.
    trace_keygen = (
        subject.folder and not settings.skip_keygen and not (settings.with_keys and subject.folder.is_portable)
    )
    unchecked = ""
    markers, remarks = _markers(image, settings), []
    tracer = Tracer(image, markers, lambda plugins: campaign.open(subject, plugins=plugins), warm_up=outside)

    with tracer.open() as traced, campaign.open(subject) as plain:
        experiments = []
        if _is_kem(subject):
            kem = Kem(plain, outside=outside)
            keygen = keygen_experiment(kem, settings.stream)
            first = require_success(keygen.perform(traced, keygen.runs[0]), "keygen")
            if not settings.skip_keygen:
                tracer.note_divisions(keygen, [trace_of(first)])
            others = further_key_pairs(kem, settings.stream, settings.messages, trace_of(first).instructions)
            experiments += kem_experiments(kem, [first.outputs, *others], settings.stream, settings.messages)
        experiments += _probe_experiments(subject, subject.impl, plain, settings.stream)
        for experiment in experiments:
            tracer.check(traced, experiment)
        if trace_keygen:
            unchecked = _trace_keygen(tracer, traced, keygen_experiment(kem, settings.stream, 1 + len(others)))

    tally, assembly = tracer.tally, kernels(image, _own_objects(subject, image))
    missed = [] if tally.findings else untraced(assembly, tally.code)
    if outside and missed:
        remarks.append(f"not traced, as no compared run reaches them: {', '.join(k.name for k in missed)}")
    elif missed:
        advice = f"no compared run goes through it: add a probe to host/m4kem/ct/probes/{_owner(subject)}.py"
        tally.findings += [Finding("untraced Thumb-2", locate(image, kernel.address), advice) for kernel in missed]
    if unchecked and tally.findings:
        remarks.append(unchecked)

    parts = [f"{_counted(tally.whole, 'trace')} agree"]
    if settings.skip_keygen and _is_kem(subject):
        parts[0] += ", in encaps and decaps alone"
    if tally.partial:
        parts.append(f"{tally.partial} more up to a public decision")
    if assembly:
        parts.append(f"{len(assembly) - len(missed)} of {_counted(len(assembly), 'kernel')} covered")
    if tally.exempt:
        parts.append(f"{100 * tally.exempt / tally.instructions:.2g} % of the instructions exempt")
    markers += [Marker("public", each.function, each.public) for each in experiments if each.public]
    return Outcome("; ".join(parts), tally.findings, markers, remarks, unchecked)


def check_source(host: Image, binary: Image, subject: Subject, settings: Settings, timeout: float) -> Outcome:
    """`binary` is the same C built for the Cortex-M4, which alone holds the markers."""
    markers = _markers(binary, settings)
    # Outside Valgrind the same program runs at full speed, so it prepares the inputs.
    with under_valgrind(host, markers, timeout) as checked, emulate(host, timeout=timeout) as plain:
        # Valgrind follows what a value depends on, whatever the value is, so one run of a path shows as much as many.
        if _is_kem(subject):
            kem = Kem(plain, outside=subject.folder is not None)
            keygen = keygen_experiment(kem, settings.stream)
            made = (
                keygen.perform(plain, keygen.runs[0])
                if settings.skip_keygen
                else checked.perform(keygen, keygen.runs[0])
            )
            first = require_success(made, "keygen")
            encaps, decaps = kem_experiments(kem, [first.outputs], settings.stream, 1)
            checked.perform(encaps, encaps.runs[0])
            for valid_or_rejected in (decaps.runs[0], decaps.runs[-1]):
                checked.perform(decaps, valid_or_rejected)
        for experiment in _probe_experiments(subject, "ref", plain, settings.stream):
            if not experiment.public:
                checked.perform(experiment, experiment.runs[-1])
    return Outcome(f"no secret steers a branch or an address in {_counted(checked.calls, 'call')}", checked.findings)
