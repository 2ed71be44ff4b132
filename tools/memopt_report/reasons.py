"""The reasons that the plugin gives, and what the user could change, from its own table."""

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


def explain(name: str) -> tuple[str, str]:
    """A heading and advice.  A later release may have reasons that this one does not know."""
    reason = reasons().get(name, Reason("", name.lower().replace("_", " "), ""))
    return reason.text, (reason.advice or "Nothing").replace("`", "") + "."
