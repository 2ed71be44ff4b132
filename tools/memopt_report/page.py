"""One page of annotated source, which needs no script and no other file."""

from collections import defaultdict
from html import escape
from pathlib import Path

from .reasons import explain
from .records import Place, Record
from .summary import headline, sections

CONTEXT = 4  # Lines shown on each side of a record.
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
        parts.append(f"<div>To change: {escape(explain(record.reason)[1])}</div>")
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


def overview(records: list[Record], anchors: dict[str, str]) -> list[str]:
    parts = []
    for title, groups in sections(records).items():
        parts += [f"<h2>{title}</h2>"] if groups else []
        for each in groups:
            parts.append(f"<details><summary>{len(each.records)}: {escape(each.heading)}")
            parts.append(f'<span class="faint">{escape(each.advice)}</span></summary><ol>')
            for record in each.records:
                target = f"#{anchors[record.place.file]}-{record.place.line}"
                parts.append(f'<li><a href="{target}">{escape(str(record.place))}</a>')
                parts.append(f"{escape(record.sentence)}</li>")
            parts.append("</ol></details>")
    return parts


def as_html(records: list[Record]) -> str:
    by_file: dict[str, dict[int, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        by_file[record.place.file][record.place.line].append(record)
    anchors = {file: f"file{index}" for index, file in enumerate(by_file)}
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>memopt report</title><style>{STYLE}</style>",
        f"<h1>memopt report</h1><p>{escape(headline(records))}</p>",
        *overview(records, anchors),
    ]
    for file, notes in by_file.items():
        parts += listing(file, anchors[file], notes)
    return "\n".join([*parts, "</html>\n"])
