"""Result rows, and the two files that hold them."""

import csv
import io
import json
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields

FORMAT = 1
FAILED = "failed"  # the operation of a row that stands for a run that failed; its warning is the reason
CSV_SAMPLES = "first_samples"
CSV_SAMPLES_MAX = 10  # what a run has by default
WARNING_SEPARATOR = "; "
AT_LEAST = "at least: "  # a warning that starts so makes the row's stack and RAM lower bounds
SECRET_SEED = "(secret)"  # stands for a seed that was drawn for private keys; no two such runs share their inputs


@dataclass(frozen=True)
class Row:
    """One set, implementation, platform and operation. None means not measured. docs/results.md has the columns."""

    scheme: str
    impl: str
    platform: str
    operation: str
    iterations: int | None = None
    cycles_min: int | None = None
    cycles_median: int | None = None
    cycles_mean: int | None = None
    cycles_max: int | None = None
    cycles_stdev: int | None = None
    cycles_source: str | None = None
    instructions: int | None = None
    hash_percent: float | None = None
    stack_bytes: int | None = None
    static_bytes: int | None = None
    heap_bytes: int | None = None
    buffer_bytes: int | None = None
    scratch_bytes: int | None = None
    ram_bytes: int | None = None
    flash_bytes: int | None = None
    scheme_flash_bytes: int | None = None
    operation_flash_bytes: int | None = None
    code_bytes: int | None = None  # only the row of a kernel has it
    compiler: str | None = None
    flags: str | None = None
    clock_hz: int | None = None
    flash_acr: int | None = None
    revision: str | None = None
    source: str | None = None
    seed: str | None = None
    hashes: str | None = None
    ram_code: str | None = None  # hot or all; None where all code runs from flash
    ram_code_bytes: int | None = None
    warnings: str | None = None
    samples: Sequence[int] = field(default=(), compare=False)

    @property
    def failed(self) -> bool:
        return self.operation == FAILED

    @property
    def is_kernel(self) -> bool:
        return self.code_bytes is not None

    @property
    def wait_states(self) -> int:
        return (self.flash_acr or 0) & 0xF

    @property
    def sentences(self) -> list[str]:
        """The warnings, one by one, also where an editor has changed their spaces."""
        return " ".join(self.warnings.split()).split(WARNING_SEPARATOR) if self.warnings else []

    @property
    def memory_is_lower_bound(self) -> bool:
        return any(sentence.startswith(AT_LEAST) for sentence in self.sentences)


COLUMNS = tuple(column.name for column in fields(Row) if column.name != "samples")
KEY_COLUMNS = COLUMNS[:4]


def failure_row(scheme: str, impl: str, platform: str, reason: str) -> Row:
    return Row(scheme, impl, platform, FAILED, warnings=reason)


def median(values: Sequence[int]) -> int:
    return round(statistics.median(values))


def describe_warnings(rows: Iterable[Row]) -> list[str]:
    """One line for each warning of an implementation, with the operations that it is about."""
    operations: dict[tuple[str, str], dict[str, None]] = {}
    for row in rows:
        for sentence in row.sentences:
            operations.setdefault((f"{row.scheme} ({row.impl})", sentence), {})[row.operation] = None
    return [f"Warning: {name} {', '.join(about)}: {sentence}" for (name, sentence), about in operations.items()]


def to_json(rows: Sequence[Row]) -> str:
    """One row a line, so that two files differ legibly. Failures have a list of their own, as they have no figures."""
    lines = ",\n".join(f"  {json.dumps(vars(row))}" for row in rows if not row.failed)
    stated = ({name: value for name, value in vars(row).items() if value} for row in rows if row.failed)
    failures = ",\n".join(f"  {json.dumps(values)}" for values in stated)
    failed = f', "{FAILED}": [\n{failures}\n]' if failures else ""
    return f'{{"format": {FORMAT}, "results": [\n{lines}\n]{failed}}}\n'


def spreadsheet_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading text as a formula, and a reader from trimming its spaces."""
    return f"'{text}" if text != text.strip() or text.startswith(("=", "+", "-", "@", "'")) else text


def csv_text(lines: Iterable[Iterable[object]]) -> str:
    """Lines end in LF, and a cell with a CR in it is still quoted."""
    written = []
    for cells in lines:
        line = io.StringIO()
        csv.writer(line).writerow(spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in cells)
        written.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(written)


def _first_samples(row: Row) -> str | None:
    """Enough to judge a short run against a long one. Constant cycles need none."""
    return "/".join(map(str, row.samples[:CSV_SAMPLES_MAX])) if row.cycles_min != row.cycles_max else None


def to_csv(rows: Iterable[Row]) -> str:
    lines = ([*(getattr(row, column) for column in COLUMNS), _first_samples(row)] for row in rows)
    return csv_text([(*COLUMNS, CSV_SAMPLES), *lines])
