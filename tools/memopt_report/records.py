"""Reading the records of a build."""

import json
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from .names import demangle, shorten, shorten_quoted

FORMAT_VERSION = 1
MOVES = {"delete", "local", "region", "spill", "lend", "grow", "recycle", "cold"}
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
    site: str  # Older records have none.
    origin: str  # The site in the callee that hands the block out.
    lto_helps: bool = field(compare=False)
    model: str = field(compare=False)
    hash: str = field(compare=False)
    heat: float = field(compare=False)
    is_profiled: bool = field(compare=False)
    path: list[tuple[Place, str]] = field(compare=False)

    @property
    def is_moved(self) -> bool:
        return self.is_block and self.transformation in MOVES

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
    kind = take(fields, "kind", str).removesuffix("" if name else " from")
    words = [f"{size}-byte" if size >= 0 else "", kind, name and f"'{name}'"]
    return " ".join(filter(None, [*words, through and f"through '{through}'"]))


def checked(fields: Any) -> Any:
    if (version := take(fields, "version", int)) != FORMAT_VERSION:
        raise ValueError(f"its format is version {version}; this tool reads {FORMAT_VERSION}")
    return fields


def parse(fields: Any) -> Record:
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
        site=take(fields, "site", str, ""),
        origin=take(fields, "origin", str, ""),
        lto_helps=bool(take(fields, "lto_helps", int, 1)),
        model=take(fields, "model", str, ""),
        hash=take(fields, "hash", str),
        heat=take(fields, "count", float, take(fields, "frequency", float, 1.0)),
        is_profiled="count" in fields,
        path=[(place_in(hop), take(hop, "text", str)) for hop in take(fields, "path", list, [])],
    )


def read_lines(path: Path, read: Callable[[Any], None]) -> None:
    """Hands `read` each sound record of the file, and names the others."""
    try:
        lines = path.read_bytes().splitlines()
    except OSError as problem:
        print(f"memopt-report: {path}: skipped: {problem.strerror}", file=sys.stderr)
        return
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                read(checked(json.loads(line.decode(errors="replace"))))
        except (ValueError, OverflowError, RecursionError) as problem:
            print(f"memopt-report: {path}:{number}: record skipped: {problem}", file=sys.stderr)


@dataclass
class Build:
    records: list[Record] = field(default_factory=list)
    models: dict[str, bool] = field(default_factory=dict)  # Whether each has matched a call.
    made: Counter[str] = field(default_factory=Counter)  # Blocks, by site.
    on_heap: Counter[str] = field(default_factory=Counter)

    @property
    def unused_models(self) -> list[str]:
        return sorted(name for name, is_used in self.models.items() if not is_used)

    def add_record(self, fields: Any) -> None:
        if take(fields, "kind", str) == "model":
            name = take(fields, "name", str)
            self.models[name] = bool(take(fields, "used", int)) or self.models.get(name, False)
        else:
            self.records.append(parse(fields))

    def add_counts(self, fields: Any) -> None:
        site = take(fields, "site", str)
        made, on_heap = take(fields, "made", int), take(fields, "on_heap", int)
        self.made[site] += made
        self.on_heap[site] += on_heap


def read_folder(folder: Path, full_names: bool) -> Build:
    """Has each decision once, hottest first: an inline function is in many units."""
    build = Build()
    for path in sorted(folder.glob("*.jsonl")):
        read_lines(path, build.add_record)
    if (folder / "counts").exists():
        read_lines(folder / "counts", build.add_counts)
    names = demangle({record.function for record in build.records})
    for record in build.records:
        record.function = names[record.function]
    build.records.sort(key=lambda record: (not record.is_profiled, -record.heat))
    build.records = list(dict.fromkeys(build.records))
    for record in [] if full_names else build.records:
        record.function = shorten(record.function)
        record.subject, record.cause = map(shorten_quoted, (record.subject, record.cause))
    return build
