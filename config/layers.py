"""Checks the layout of the plugin's sources, given the folder with their object files."""

import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A folder may include and call only itself and those before it.
LAYERS = [
    "support", "ir", "report", "models", "escape/solve", "escape/translate", "escape/query",
    "escape", "safety", "heap/chunks", "heap/plan", "heap/verify", "heap/rewrite", "heap/delete",
    "heap", "languages", "locals", "checks", "lto",
]  # fmt: skip

# What only the files whose path starts in a certain way may have.
PRIVATE = {
    r'#include "escape/solve/(graph|solver|summary)\.h"': "escape/",
    r'#include "heap/plan/planner\.h"': "(?!heap/(verify|rewrite)/)",
    r'#include "ir/emitter\.h"|gsi_insert|gsi_remove|update_stmt': (
        "(?!models/|escape/|heap/(plan|verify)/)"
    ),
    r"marks [|&]=": "(?!escape/query/)",
    r"FOR_EACH_IMM_USE": r"ir/uses\.c",
    r"MR_DEPENDENCE_CLIQUE \(\w+\) =|pt_solution_reset|safelen =": r"ir/forget\.c",
}

# By folder, the files that it may not call, though they come before it.
OUT_OF_BOUNDS = {
    "heap/verify/": r"heap/plan/(?!plan\.c)",
    "heap/rewrite/": r"escape/(solve|query)/|heap/plan/(?!plan\.c)",
}

SOURCES = Path("gimple-passes")


def layer_of(name: str) -> int:
    folders = [it for it in LAYERS if name.startswith(f"{it}/")]
    return LAYERS.index(max(folders, key=len)) if folders else -1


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


def calls_among_files(build: Path) -> dict[Path, set[Path]]:
    sources = [*SOURCES.rglob("*.c"), *Path("plugin").glob("*.c")]
    owners = {symbol: source for source in sources for symbol in symbols(build, source, "TDBR")}
    return {
        source: {owners[symbol] for symbol in symbols(build, source, "U") & owners.keys()}
        for source in sources
    }


def stray_calls(calls: dict[Path, set[Path]]) -> Iterator[str]:
    for caller, callees in calls.items():
        own = str(caller).removeprefix(f"{SOURCES}/")
        banned = [it for folder, it in OUT_OF_BOUNDS.items() if own.startswith(folder)]
        for other in (str(callee).removeprefix(f"{SOURCES}/") for callee in sorted(callees)):
            if 0 <= layer_of(own) < layer_of(other) or any(re.match(it, other) for it in banned):
                yield f"{caller}: may not call {other}"


def namesakes() -> Iterator[str]:
    owners: dict[str, Path] = {}
    for path in sorted([*SOURCES.rglob("*.[ch]"), *Path("plugin").glob("*.[ch]")]):
        if owners.setdefault(path.name, path) != path:
            yield f"{path}: has the name of {owners[path.name]}"


def circles(calls: dict[Path, set[Path]]) -> Iterator[str]:
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        yield "these files call each other in a circle: " + ", ".join(map(str, error.args[1][1:]))


def main() -> None:
    faults = [fault for path in sorted(SOURCES.rglob("*.[ch]")) for fault in misplaced(path)]
    calls = calls_among_files(Path(sys.argv[1]))
    faults += [*twice_defined(), *namesakes(), *stray_calls(calls), *circles(calls)]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
