"""One page of annotated source, which needs no script and no other file."""

from collections import Counter, defaultdict
from html import escape
from pathlib import Path

from .reasons import heading_for
from .records import Build, Place, Record
from .shares import Shares, find_shares
from .summary import (
    advice_of,
    headlines,
    model_hint,
    sections,
    share_sentence,
    sites_of,
)

CONTEXT = 4  # Lines shown on each side of a record.
MOST_BARS = 12
MAX_SOURCE_BYTES = 64 << 20
STYLE = """
:root { color-scheme: light dark; --moved: #1a7f37; --stayed: #b35900; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: auto; padding: 1rem; }
h2 { margin-top: 2rem; } h2, li, .note { overflow-wrap: anywhere; }
summary { cursor: pointer; } .faint, .line::before { color: #888; }
.line { font: 13px/1.5 monospace; white-space: pre-wrap; overflow-wrap: anywhere;
  padding-left: 4.5em; position: relative; min-height: 1.5em; }
.line::before { content: attr(data-number); position: absolute; left: 0; width: 3.5em;
  text-align: right; }
.line:target { background: #fc03; }
.note { margin: .2rem 0 .4rem 3.9rem; padding: .2rem .6rem; background: #8881; font-size: 14px;
  border-left: 3px solid var(--stayed); }
.note.moved { border-color: var(--moved); } .note ol { margin: 0; }
.lead { font-size: 1.3rem; font-weight: 600; margin-bottom: 0; }
.chart { display: grid; grid-template-columns: max-content minmax(4em, 1fr) 3fr; gap: .5rem .7rem;
  margin: 1.5rem 0; overflow-wrap: anywhere; }
.chart > b { text-align: right; } .chart .faint { display: block; font-size: 13px; }
.track { background: #8882; height: 1.3em; }
.bar { background: var(--stayed); height: 100%; } .bar.moved { background: var(--moved); }
hr { border: 0; border-top: 1px dashed #8886; }
"""


def source_lines(file: str) -> list[str]:
    try:
        path = Path(file)
        if path.is_file() and path.stat().st_size <= MAX_SOURCE_BYTES:
            return [line.decode(errors="replace") for line in path.read_bytes().splitlines()]
    except (OSError, ValueError):
        pass
    return []


def note(record: Record) -> str:
    parts = [escape(record.sentence), f'<span class="faint">in {escape(record.function)}</span>']
    if len(record.path) > 1:
        texts = (f"{text} ({place})" if place.file else text for place, text in record.path)
        hops = "".join(f"<li>{escape(text)}</li>" for text in texts)
        parts.append(f"<ol>{hops}</ol>")
    if record.reason:
        parts.append(f"<div>To change: {escape(advice_of(record))}</div>")
    if record.model:
        parts.append(f"<div>{escape(model_hint(record))}</div>")
    return f'<div class="note{" moved" if record.transformation else ""}">{" ".join(parts)}</div>'


def listing(file: str, anchor: str, notes: dict[int, list[Record]]) -> list[str]:
    lines = source_lines(file)
    title = str(Place(file, 0)).removesuffix(":0")
    parts = [f"<h2>{escape(title)}</h2>"]
    parts += [] if lines else ['<p class="faint">The source cannot be read.</p>']
    near = {line + step for line in notes for step in range(-CONTEXT, CONTEXT + 1)}
    shown = {number for number in near if 0 < number <= len(lines)} | set(notes)
    for number in sorted(shown):
        text = escape(lines[number - 1]) if 0 < number <= len(lines) else ""
        parts += [] if number - 1 in shown else ["<hr>"]
        parts.append(
            f'<div class="line" id="{anchor}-{number}" data-number="{number}">{text}</div>'
        )
        parts += map(note, notes.get(number, []))
    return parts


def link(record: Record, anchors: dict[str, str]) -> str:
    target = f"#{anchors[record.place.file]}-{record.place.line}"
    return f'<a href="{target}">{escape(str(record.place))}</a>'


def bar(part: int, whole: int, label: str, is_moved: bool = False) -> str:
    """One row of a chart.  `label` is markup."""
    percent = f"{100 * part / whole:.1f}%"
    fill = f'<div class="bar{" moved" if is_moved else ""}" style="width: {percent}"></div>'
    return f'<b>{percent}</b><div class="track">{fill}</div><div>{label}</div>'


def bars_of_run(shares: Shares, anchors: dict[str, str]) -> list[str]:
    bars = [bar(shares.removed, shares.total, "Removed", is_moved=True)]
    shown = shares.remaining[:MOST_BARS]
    for share in shown:
        record = share.record
        detail = f"{share_sentence(share)}. To change: {advice_of(record)}"
        label = f"{link(record, anchors)} in {escape(record.function)}"
        label += f'<span class="faint">{escape(detail)}</span>'
        bars.append(bar(share.blocks, shares.total, label))
    rest = shares.on_heap - sum(share.blocks for share in shown)
    return bars + ([bar(rest, shares.total, "Other sites")] if rest > 0 else [])


def bars_of_sites(build: Build) -> list[str]:
    """With no run counted, each site weighs the same."""
    moved, stayed = sites_of(build)
    whole = len(moved) + len(stayed)
    bars = [bar(len(moved), whole, "Sites that moved", is_moved=True)] if whole else []
    for reason, count in Counter(record.reason for record in stayed).most_common(MOST_BARS):
        bars.append(bar(count, whole, f"Sites that stayed: {escape(heading_for(reason))}"))
    return bars


def opening(build: Build, anchors: dict[str, str]) -> list[str]:
    lead, *rest = (escape(line) for line in headlines(build))
    shares = find_shares(build)
    bars = bars_of_run(shares, anchors) if shares else bars_of_sites(build)
    parts = [
        f'<p class="lead">{lead}</p><p>{" ".join(rest)}</p><div class="chart">',
        *bars,
        "</div>",
    ]
    if build.unused_models:
        parts.append(
            f"<p>Models that matched no call: {escape(', '.join(build.unused_models))}</p>"
        )
    return parts


def overview(build: Build, anchors: dict[str, str]) -> list[str]:
    parts = []
    for title, groups in sections(build).items():
        parts += [f"<h2>{title}</h2>"] if groups else []
        for each in groups:
            places = f"{len(each.records)} place{'s' if len(each.records) > 1 else ''}"
            parts.append(f"<details><summary>{escape(each.heading)} ({places})")
            parts.append(f'<span class="faint">{escape(each.advice)}</span></summary><ol>')
            for record in each.records:
                parts.append(f"<li>{link(record, anchors)} {escape(record.sentence)}</li>")
            parts.append("</ol></details>")
    return parts


def as_html(build: Build) -> str:
    by_file: dict[str, dict[int, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in build.records:
        by_file[record.place.file][record.place.line].append(record)
    anchors = {file: f"file{index}" for index, file in enumerate(by_file)}
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>memopt report</title><style>{STYLE}</style>",
        "<h1>memopt report</h1>",
        *opening(build, anchors),
        *overview(build, anchors),
    ]
    for file, notes in by_file.items():
        parts += listing(file, anchors[file], notes)
    return "\n".join([*parts, "</html>\n"])
