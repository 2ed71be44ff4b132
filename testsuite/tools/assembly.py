"""Reads the frames, calls and jumps of a build for x86 that was made with FLAGS."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

FLAGS = "-dp -save-temps -fcallgraph-info=su"
INDIRECT = "*"

NODE = re.compile(r'title: "(?:[^"]*:)?\*?([^":]+)" label: .*\\n(\d+) bytes \(([a-z,]+)\)')
LABEL = re.compile(r"([A-Za-z_][\w.$]*?)(?:\.cold(?:\.\d+)?)?:")
# -dp names the pattern of each instruction, which tells a tail call from a switch.
TRANSFER = re.compile(r"\t(?:notrack )?(call|jmp)\t(\*|[\w.$]+).*\*?(?:sib)?call")
ALIAS = re.compile(r"(?m)^\t\.set\t([\w.$]+),([\w.$]+)$")


@dataclass
class Function:
    frame: int
    is_bounded: bool
    calls: Counter[str] = field(default_factory=Counter)
    jumps: Counter[str] = field(default_factory=Counter)


Unit = dict[str, Function]  # By symbol.


def source_name(symbol: str) -> str:
    """Without what a clone, a part or an alias adds to it."""
    return symbol.partition(".")[0]


def read_unit(graph: Path) -> Unit:
    nodes = NODE.findall(graph.read_text())
    unit = {symbol: Function(int(size), kind != "dynamic") for symbol, size, kind in nodes}
    text = graph.with_suffix(".s").read_text()
    aliases = dict(ALIAS.findall(text))
    function = None
    for line in text.splitlines():
        if label := LABEL.fullmatch(line):
            function = unit.get(label[1])
        elif function and (transfer := TRANSFER.match(line)):
            targets = function.calls if transfer[1] == "call" else function.jumps
            targets[aliases.get(transfer[2], transfer[2])] += 1
    return unit


def read_units(folder: Path, program: str) -> dict[str, Unit]:
    """What the compiler saw at a time: each source, or under -flto all of them."""
    partitions = [read_unit(graph) for graph in folder.glob(f"{program}.ltrans*.ci")]
    if partitions:
        return {"program": {symbol: it for unit in partitions for symbol, it in unit.items()}}
    graphs = folder.glob(f"{program}-*.ci")
    return {graph.stem.removeprefix(f"{program}-"): read_unit(graph) for graph in graphs}


def callees(function: Function) -> Iterable[str]:
    return function.calls + function.jumps


def reach(unit: Unit, start: str, edges: Callable[[Function], Iterable[str]] = callees) -> set[str]:
    """The symbols that one or more edges lead to from `start`."""
    found: set[str] = set()
    waiting = [start]
    while waiting:
        if function := unit.get(waiting.pop()):
            new = set(edges(function)) - found
            found |= new
            waiting += new
    return found
