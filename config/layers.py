"""Checks the layout of the plugin's sources, given the folder with their object files."""

import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A folder may include only from itself and from those before it.
LAYERS = [
    "support", "ir", "report", "runtime", "escape/solve", "escape/translate", "escape/query",
    "heap/plan", "heap/rewrite", "heap/delete", "copies", "scalars", "frame", "checks", "lto",
]  # fmt: skip

# What only the files whose path starts in a certain way may have.
PRIVATE = {
    r'#include "escape/solve/(graph|solver|summary)\.h"': "escape/",
    r'#include "escape/query/(objects|contents|liveness)\.h"': "(?!heap/rewrite/)",
    r'#include "runtime/d/': "runtime/d/",
    r"FOR_EACH_IMM_USE": r"ir/uses\.c",
    r"MR_DEPENDENCE_CLIQUE \(\w+\) =|pt_solution_reset|safelen =": r"ir/forget\.c",
}

SOURCES = Path("gimple-passes")


def layer_of(name: str) -> int:
    return next((i for i, it in enumerate(LAYERS) if name.startswith(f"{it}/")), -1)


def misplaced(path: Path) -> Iterator[str]:
    name, text = str(path.relative_to(SOURCES)), path.read_text(encoding="utf-8")
    if layer_of(name) < 0:
        yield f"{path}: its folder is not in the list of layers"
    for header in re.findall(r'#include "(.*)"', text):
        if layer_of(header) > layer_of(name):
            yield f"{path}: includes {header}, from a later layer"
    for pattern, owner in PRIVATE.items():
        if (found := re.search(pattern, text)) and not re.match(owner, name):
            yield f"{path}: may not have '{found[0]}'"


def twice_defined() -> Iterator[str]:
    """The linker would merge the constructors that C++ gives two types of one name."""
    owners: dict[str, Path] = {}
    for path in (
        path for top in (str(SOURCES), "plugin", "offload") for path in Path(top).rglob("*.[ch]")
    ):
        for tag in re.findall(r"(?m)^struct (\w+)\n\{", path.read_text(encoding="utf-8")):
            if owners.setdefault(tag, path) != path:
                yield f"{path}: {owners[tag]} has a struct {tag} too"


def symbols(build: Path, source: Path, kinds: str) -> set[str]:
    command = ["nm", "--portability", str(build / source.with_suffix(".o"))]
    listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return set(re.findall(rf"(?m)^(\S+) [{kinds}] ", listing))


def circles(build: Path) -> Iterator[str]:
    sources = [*SOURCES.rglob("*.c"), *Path("plugin").glob("*.c")]
    owners = {symbol: source for source in sources for symbol in symbols(build, source, "TDBR")}
    calls = {
        source: {owners[symbol] for symbol in symbols(build, source, "U") & owners.keys()}
        for source in sources
    }
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        yield "these files call each other in a circle: " + ", ".join(map(str, error.args[1][1:]))


def main() -> None:
    faults = [fault for path in sorted(SOURCES.rglob("*.[ch]")) for fault in misplaced(path)]
    faults += [*twice_defined(), *circles(Path(sys.argv[1]))]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
