"""Runs portable C on the host under Valgrind's memcheck, which follows secrets as undefined bits."""

import contextlib
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from .. import tools
from ..calls import Call
from ..errors import CheckError
from ..firmware.image import Image
from ..kinds.experiment import Experiment, Run
from ..target import Target, emulate
from .findings import Finding, without_harness
from .markers import Marker
from .source_map import SourceFrame

# memcheck's name for each kind of leak, ours, and the exemptions that cover it. Bad accesses are left to the
# sanitizers: the host compiler's vector loops may read past an array that the source does not.
_LEAKS = {"UninitCondition": ("secret branch", {"branch"}), "UninitValue": ("secret address", {"branch", "address"})}
_ERROR = re.compile(r"<error>.*?</error>", re.DOTALL)


def _frame(element: ElementTree.Element) -> SourceFrame:
    function = element.findtext("fn") or element.findtext("ip", "")
    file, line = element.findtext("file"), element.findtext("line")
    return (
        SourceFrame(function, str(Path(element.findtext("dir", ""), file)), int(line))
        if file and line
        else SourceFrame(function)
    )


def read_errors(xml: str, markers: Sequence[Marker], context: str) -> Iterator[Finding]:
    """The findings in a part of Valgrind's XML output."""
    for error in map(ElementTree.fromstring, _ERROR.findall(xml)):
        if (kind := error.findtext("kind", "")) not in _LEAKS:
            continue
        frames = [_frame(element) for element in error.iterfind("stack[1]/frame")]
        what, excuses = _LEAKS[kind]
        callers = {frame.function.partition(".")[0] for frame in frames}
        if not any(marker.kind in excuses and marker.place in callers for marker in markers):
            yield Finding(what, without_harness(frames), f"{context} under Valgrind: {error.findtext('what')}")


class Memcheck:
    """A host image that runs under Valgrind."""

    def __init__(self, target: Target, log: Path, markers: Sequence[Marker]) -> None:
        self.findings: list[Finding] = []
        self.calls = 0
        self._target = target
        self._log = log
        self._markers = markers
        self._read = 0

    def perform(self, experiment: Experiment, run: Run) -> Call:
        call = experiment.perform(self._target, run)
        self.calls += 1
        xml = self._log.read_text(errors="replace")
        if "<valgrindoutput>" not in xml:
            raise CheckError("Valgrind wrote no report")
        for finding in read_errors(xml[self._read :], self._markers, experiment.name):
            if finding not in self.findings:
                self.findings.append(finding)
        self._read = len(xml)
        return call


@contextlib.contextmanager
def under_valgrind(image: Image, markers: Sequence[Marker], timeout: float) -> Iterator[Memcheck]:
    with tempfile.TemporaryDirectory(prefix="m4kem-") as folder:
        log = Path(folder) / "memcheck.xml"
        # --command-line-only keeps a user's .valgrindrc and VALGRIND_OPTS from switching the check off.
        command = [tools.valgrind(), "--command-line-only=yes", "--tool=memcheck", "--vgdb=no", "--error-limit=no"]
        command += ["--num-callers=32", "--xml=yes", f"--xml-file={str(log).replace('%', '%%')}"]
        with emulate(image, timeout=timeout, wrapper=command) as target:
            yield Memcheck(target, log, markers)
