"""Reads and writes NIST's .rsp files: records of `name = value` lines."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import UsageError, suggestion
from ..files import read_text

FILE_MAX = 256 << 20
LINE_MAX = 16 << 20

_FIELD = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)\s*=(.*)", re.DOTALL)
_SECTION = re.compile(r"\[[^][]*\]\s*(#.*)?")  # such as [ML-KEM-512]
# Elsewhere case counts: f is not F.
_ANY_CASE = {"count", "comment", "seed", "pk", "sk", "ct", "ss", "msg", "mlen", "sm", "smlen", "sig", "ctx", "ret"}
_NOT_HEX = re.compile(r"[^0-9A-Fa-f]")

Value = bytes | int


@dataclass
class Record:
    source: str
    line: int  # of its first field
    fields: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    @property
    def label(self) -> str:
        count = f" count = {self.fields['count']}" if "count" in self else ""
        return f"record{count} ({self.source}, line {self.line})"

    def error(self, name: str, message: str, hint: str | None = None) -> UsageError:
        """An error that names the line of a field, or of the record if it lacks the field."""
        return UsageError(f"{self.source}, line {self.lines.get(name, self.line)}: {message}", hint)

    def cut_short(self, missing: str) -> UsageError:
        return self.error(
            "", f"{self.label.partition(' (')[0]} is cut short: it has no '{missing}'", "is the file whole?"
        )

    def _text(self, name: str) -> str:
        if name not in self:
            raise self.error(name, f"the record lacks the field '{name}'")
        if not self.fields[name]:
            raise self.error(name, f"'{name}' is empty", "a .req file holds no answers; use the .rsp file")
        return self.fields[name]

    def number(self, name: str) -> int:
        text = self._text(name)
        if not re.fullmatch(r"-?[0-9]{1,18}", text):
            raise self.error(name, f"'{name}' is not a whole number: '{text[:40]}'")
        return int(text)

    def data(self, name: str, size: int | None = None) -> bytes:
        """A hexadecimal field, of `size` bytes if that is given."""
        text = "" if not size and self.fields.get(name) == "" else self._text(name)
        if wrong := _NOT_HEX.search(text):
            raise self.error(name, f"'{name}' is not hexadecimal: its character {wrong.start() + 1} is {wrong[0]!r}")
        if len(text) % 2:
            raise self.error(name, f"'{name}' has an odd number of digits", "is the file cut off?")
        if size is not None and len(text) != 2 * size:
            message = f"'{name}' has {len(text) // 2} bytes, and {size} are needed"
            raise self.error(name, message, "is the file cut off, or for another set?")
        return bytes.fromhex(text)

    def allow_only(self, names: Iterable[str]) -> None:
        """`count` and `comment` are always allowed."""
        known = {"count", "comment", *names}
        for name in self.fields:
            if name not in known:
                hint = suggestion(name, known) or f"such a record may have: {' '.join(sorted(known))}"
                raise self.error(name, f"unknown field '{name}'", hint)
        if "count" in self:
            self.number("count")


def parse_records(lines: Iterable[str], source: str) -> Iterator[Record]:
    """A record starts at `count`. In a file without that field, it ends at an empty line."""
    record, number, found = None, 0, False
    for number, line in enumerate((line.strip("\ufeff").strip() for line in lines), start=1):
        line = "" if _SECTION.fullmatch(line) else line
        match = _FIELD.fullmatch(line)
        name = "" if not match else match[1].lower() if match[1].lower() in _ANY_CASE else match[1]
        if record and (name == "count" if match else not line and "count" not in record):
            if match and list(record.fields) == ["comment"]:
                record.fields.clear()  # a comment that stands before its record's count
            else:
                yield record
            record = None
        if not line or line.startswith("#"):
            continue
        if match is None or len(line) >= LINE_MAX:
            raise UsageError(f"{source}, line {number}: expected 'name = value', found {line[:40]!r}")
        value = match[2]
        record, found = record or Record(source, number), True
        if name in record:
            raise UsageError(f"{source}, line {number}: '{name}' already stands in line {record.lines[name]}")
        record.fields[name] = (value if name == "comment" else value.partition("#")[0]).strip()
        record.lines[name] = number
    if record:
        yield record
    if not found:
        raise UsageError(f"{source}, line {max(number, 1)}: the file is empty: it holds no record")


def read_records(path: Path) -> Iterator[Record]:
    """A file is read once to check it and once for each run, so a pipe will not do."""
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a regular file")
    return parse_records(io.StringIO(read_text(path, FILE_MAX), newline=None), str(path))


def format_record(fields: Mapping[str, Value]) -> str:
    """The lines of a record, and the empty line after it."""
    texts = {name: value.hex().upper() if isinstance(value, bytes) else value for name, value in fields.items()}
    return "".join(f"{name} = {text}\n" for name, text in texts.items()) + "\n"


def difference(name: str, expected: Value, found: Value) -> str | None:
    """How a computed value differs from a record's, if it does."""
    if expected == found:
        return None
    if isinstance(expected, int) or isinstance(found, int):
        return f"field {name} differs: expected {expected!r}, got {found!r}"
    for index, (wanted, got) in enumerate(zip(expected, found, strict=False)):
        if wanted != got:
            return f"field {name} differs first at byte {index}: expected {wanted:02X}, got {got:02X}"
    return f"field {name} differs: expected {len(expected)} bytes, got {len(found)}"
