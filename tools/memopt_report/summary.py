"""The records in groups, and those as plain text."""

from collections.abc import Iterable
from dataclasses import dataclass

from .reasons import advice_for, explained, heading_for
from .records import Build, Record
from .shares import Share, Shares, find_shares

GIVEN_TO_CALLER = {"RETURNED", "STORED_FOR_CALLER"}
HANDED_OUT = {*GIVEN_TO_CALLER, "UNKNOWN_TARGET"}


@dataclass
class Group:
    heading: str
    advice: str
    records: list[Record]


def advice_of(record: Record) -> str:
    if record.reason:
        return advice_for(record.reason, record.lto_helps)
    return "Raise spill-limit, or frame-budget." if record.is_moved else ""


def group(records: list[Record]) -> list[Group]:
    """Keeps the order of the records, so the group with the hottest comes first."""
    groups: dict[tuple[str, str], Group] = {}
    for record in records:
        heading = heading_for(record.reason) if record.reason else explained(record.transformation)
        advice = advice_of(record) if record.reason else ""
        groups.setdefault((heading, advice), Group(heading, advice, [])).records.append(record)
    return list(groups.values())


def final_records(build: Build) -> list[Record]:
    """Leaves out what a factory says of a block that its callers have decided on."""
    decided = {record.origin for record in build.records if record.origin}
    return [r for r in build.records if not (r.reason in HANDED_OUT and r.site in decided)]


def sections(build: Build) -> dict[str, list[Group]]:
    records = final_records(build)
    return {
        "Blocks that stayed": group([r for r in records if r.is_block and r.reason]),
        "Blocks that moved": group([r for r in records if r.is_moved]),
        "Other rewrites": group([r for r in records if r.transformation and not r.is_moved]),
        "Locals and calls that stayed": group([r for r in records if r.reason and not r.is_block]),
    }


def sites_of(build: Build) -> tuple[list[Record], list[Record]]:
    """One record for each site that moved, and for each that stayed."""

    def once_each(records: Iterable[Record]) -> list[Record]:
        return list(
            {(r.place, r.column, r.function, r.subject, r.site): r for r in records}.values()
        )

    records = final_records(build)
    return (
        once_each(record for record in records if record.is_moved),
        once_each(record for record in records if record.is_block and record.reason),
    )


def headlines(build: Build) -> list[str]:
    moved, stayed = map(len, sites_of(build))
    profiled = any(record.is_profiled for record in build.records)
    order = "the profile" if profiled else "GCC's guess of how often each runs in its function"
    lines = [f"Sites of heap blocks: {moved} moved, {stayed} stayed. Hottest first, by {order}."]
    if shares := find_shares(build):
        return [
            f"memopt removed {shares.percent(shares.removed)} of the run's"
            f" {shares.total:,} allocations.",
            f"{shares.removed:,} came from a frame or a chunk, or were left out;"
            f" {shares.fell_back:,} fell back to the heap;"
            f" {shares.on_heap - shares.fell_back:,} stayed there.",
            *lines,
        ]
    return [*lines, "To measure a run, add -fplugin-arg-memopt-count to the build, and run it."]


def share_sentence(share: Share) -> str:
    record = share.record
    if record.is_moved:
        return f"{record.subject} fell back to the heap"
    if record.reason in GIVEN_TO_CALLER:
        return f"{record.sentence}, and no caller that memopt sees answers for it"
    return record.sentence


def model_hint(record: Record) -> str:
    return f"If it keeps nothing, its model is: {record.model}" if record.model else ""


def share_lines(shares: Shares, most: int) -> list[str]:
    lines = ["", "What remains on the heap"] if shares.remaining else []
    for share in shares.remaining[: most or None]:
        record = share.record
        lines.append(f"  {shares.percent(share.blocks):>6}  {record.place} in {record.function}")
        details = [share_sentence(share), f"To change: {advice_of(record)}", model_hint(record)]
        lines += [f"          {text}" for text in details if text]
    return lines


def group_lines(each: Group, most: int) -> list[str]:
    lines = [f"  {len(each.records)}  {each.heading}"]
    lines += [f"     To change: {each.advice}"] if each.advice else []
    for record in each.records[: most or None]:
        lines.append(f"     {record.place} in {record.function}")
        lines += [f"       {text}" for text in (record.sentence, model_hint(record)) if text]
    if 0 < most < len(each.records):
        lines.append(f"     and {len(each.records) - most} more")
    return lines


def printable(text: str) -> str:
    """Names come from the source, and must not steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def as_text(build: Build, most: int) -> str:
    lines = headlines(build)
    if shares := find_shares(build):
        lines += share_lines(shares, 2 * most)
    if build.unused_models:
        lines += ["", "Models that matched no call", *(f"  {name}" for name in build.unused_models)]
    for title, groups in sections(build).items():
        lines += ["", title] if groups else []
        lines += [line for each in groups for line in group_lines(each, most)]
    return "\n".join(map(printable, lines))
