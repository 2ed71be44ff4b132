"""Reading the records of a build."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

FORMAT_VERSION = 1
T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    file: str
    line: int

    def __str__(self) -> str:
        path = Path(self.file)
        shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        return f"{shown}:{self.line}" if self.file else "(no place)"


@dataclass(unsafe_hash=True)
class Record:
    place: Place
    column: int
    function: str
    subject: str
    outcome: str
    transformation: str  # Empty if nothing was done.
    reason: str
    cause: str
    is_block: bool
    hash: str = field(compare=False)
    heat: float = field(compare=False)
    is_profiled: bool = field(compare=False)
    path: list[tuple[Place, str]] = field(compare=False)

    @property
    def sentence(self) -> str:
        return f"{self.subject} {self.outcome}" + (f": {self.cause}" if self.cause else "")


def take(fields: Any, key: str, kind: type[T], default: T | None = None) -> T:
    """The value at `key`, which must be there unless it has a default."""
    if not isinstance(fields, dict):
        raise ValueError("it is not an object")
    value = fields.get(key, default)
    if kind is float and type(value) is int:
        value = float(value)
    if not isinstance(value, kind):
        raise ValueError(f"'{key}' is missing or of the wrong type")
    return value


def place_in(fields: Any) -> Place:
    return Place(take(fields, "file", str, ""), take(fields, "line", int, 0))


def subject_in(fields: Any) -> str:
    size, name = take(fields, "bytes", int, -1), take(fields, "name", str, "")
    through = take(fields, "through", str, "")
    words = [f"{size}-byte" if size >= 0 else "", take(fields, "kind", str), name and f"'{name}'"]
    return " ".join(filter(None, [*words, through and f"through '{through}'"]))


def parse(line: str) -> Record:
    fields = json.loads(line)
    if (version := take(fields, "version", int)) != FORMAT_VERSION:
        raise ValueError(f"its format is version {version}; this tool reads {FORMAT_VERSION}")
    return Record(
        place=place_in(fields),
        column=take(fields, "column", int, 0),
        function=take(fields, "function", str),
        subject=subject_in(fields),
        outcome=take(fields, "outcome", str),
        transformation=take(fields, "transformation", str, ""),
        reason=take(fields, "reason", str, ""),
        cause=take(fields, "cause", str, ""),
        is_block=fields["kind"] == "block from",
        hash=take(fields, "hash", str),
        heat=take(fields, "count", float, take(fields, "frequency", float, 1.0)),
        is_profiled="count" in fields,
        path=[(place_in(hop), take(hop, "text", str)) for hop in take(fields, "path", list, [])],
    )


def read_file(path: Path) -> list[Record]:
    """Returns the sound records, and names the others."""
    records = []
    try:
        lines = path.read_bytes().splitlines()
    except OSError as problem:
        print(f"memopt-report: {path}: skipped: {problem.strerror}", file=sys.stderr)
        return []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                records.append(parse(line.decode(errors="replace")))
        except (ValueError, OverflowError, RecursionError) as problem:
            print(f"memopt-report: {path}:{number}: record skipped: {problem}", file=sys.stderr)
    return records


def demangle(names: set[str]) -> dict[str, str]:
    """Maps C++ and D names to their source form.  A copy goes by the name of its original."""
    readable = {name: name.partition(".")[0] for name in names}
    for prefix, style in (("_Z", "gnu-v3"), ("_D", "dlang")):
        mangled = [name for name in names if name.startswith(prefix) and name.isprintable()]
        if mangled and shutil.which("c++filt"):
            lines = subprocess.run(
                ["c++filt", f"--format={style}"],
                input="\n".join(readable[name] for name in mangled),
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            ).stdout.splitlines()
            readable.update(zip(mangled, lines, strict=False))
    return readable


def read_folder(folder: Path) -> list[Record]:
    """Returns each decision once, hottest first: an inline function is in many units."""
    records = [record for path in sorted(folder.glob("*.jsonl")) for record in read_file(path)]
    names = demangle({record.function for record in records})
    for record in records:
        record.function = names[record.function]
    records.sort(key=lambda record: (not record.is_profiled, -record.heat))
    return list(dict.fromkeys(records))
