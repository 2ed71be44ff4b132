"""The records in groups, and those as plain text."""

from dataclasses import dataclass

from .reasons import explain
from .records import Record


@dataclass
class Group:
    heading: str
    advice: str
    records: list[Record]


def group(records: list[Record]) -> list[Group]:
    """Keeps the order of the records, so the group with the hottest comes first."""
    groups: dict[str, Group] = {}
    for record in records:
        heading, advice = explain(record.reason) if record.reason else (record.transformation, "")
        groups.setdefault(heading, Group(heading, advice, [])).records.append(record)
    return list(groups.values())


def sections(records: list[Record]) -> dict[str, list[Group]]:
    stayed = [record for record in records if not record.transformation]
    return {
        "What moved": group([record for record in records if record.transformation]),
        "Blocks that stayed": group([record for record in stayed if record.is_block]),
        "Locals and calls that stayed": group([r for r in stayed if not r.is_block]),
    }


def headline(records: list[Record]) -> str:
    moved = sum(bool(record.transformation) for record in records)
    profiled = any(record.is_profiled for record in records)
    order = "the profile" if profiled else "GCC's guess of how often each runs in its function"
    return f"{moved} moved, {len(records) - moved} stayed. Hottest first, by {order}."


def printable(text: str) -> str:
    """Names come from the source, and must not steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def as_text(records: list[Record], most: int) -> str:
    lines = [headline(records)]
    for title, groups in sections(records).items():
        lines += ["", title] if groups else []
        for each in groups:
            lines.append(f"  {len(each.records)}  {each.heading}")
            lines += [f"     To change: {each.advice}"] if each.advice else []
            for record in each.records[: most or None]:
                lines.append(f"     {record.place} in {record.function}")
                lines.append(f"       {record.sentence}")
            if 0 < most < len(each.records):
                lines.append(f"     and {len(each.records) - most} more")
    return "\n".join(map(printable, lines))
