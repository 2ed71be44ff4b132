"""What the plugin's own tables say of its reasons and transformations."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

STRINGS = r'((?:\s*"[^"]*")+)'
ENTRY = re.compile(rf"^REASON \((\w+), (\w+),{STRINGS},{STRINGS}\)", re.MULTILINE)


@dataclass(frozen=True)
class Reason:
    group: str
    text: str
    advice: str  # In Markdown; empty if the reason never ends a path.


def joined(strings: str) -> str:
    return "".join(re.findall(r'"([^"]*)"', strings))


@cache
def reasons() -> dict[str, Reason]:
    table = Path(__file__).with_name("reasons.def").read_text(encoding="utf-8")
    return {
        name: Reason(group, re.sub("[{}]", "", joined(text)), joined(advice))
        for group, name, text, advice in ENTRY.findall(table)
    }


def heading_for(name: str) -> str:
    """A later release may have reasons that this one does not know."""
    return reasons()[name].text if name in reasons() else name.lower().replace("_", " ")


def advice_for(name: str, lto_helps: bool) -> str:
    advice = reasons()[name].advice if name in reasons() else ""
    return re.sub(r"[`\[\]]" if lto_helps else r"`|\[.*?\]", "", advice or "Nothing") + "."


@cache
def explained(transformation: str) -> str:
    """Its name, with what it does."""
    table = Path(__file__).with_name("transformations.def").read_text(encoding="utf-8")
    helps = dict(re.findall(r'(?m)^TRANSFORMATION \(\w+, "(\w+)", "(.*)"\)', table))
    return (
        f"{transformation}: {helps[transformation]}" if transformation in helps else transformation
    )
