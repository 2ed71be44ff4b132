"""Builds Debian's packages with memopt.  Their own tests must fare as with stock GCC."""

import argparse
import hashlib
import json
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

import sources
from corpus_build import COUNTER_SOURCES, WORK, Broken, Build, Tests, build_counter, prepare
from corpus_packages import PACKAGES, UNCHECKED_UNDER_LTO
from shell import TOP, fail, print_table, run
from torture_known import known_reason

LEVELS = {"O2": ["-O2"], "lto": ["-O2", "-flto"]}
HEAD = [
    "Package", "Language", "Allocator", "Level", "Tests passed", "In stock", "Rewrites",
    "Allocations", "Removed",
]  # fmt: skip


def fingerprint(name: str, level: str) -> str:
    """Stands for all that the stock results depend on."""
    compilers = run("gcc --version; g++ --version; gdc --version", TOP).output
    tools = [*COUNTER_SOURCES, Path(__file__).with_name("corpus_build.py")]
    parts = [compilers, sources.tarball(name).name, PACKAGES[name], LEVELS[level]]
    return hashlib.sha256(repr([*parts, *map(Path.read_bytes, tools)]).encode()).hexdigest()[:16]


def stock_tests(name: str, level: str, source: Path) -> list[Tests]:
    """Two runs of the tests, to show whether their allocations vary."""
    saved = WORK / name / f"stock-{level}-{fingerprint(name, level)}.json"
    if not saved.exists():
        # "before" is as long as "memopt": the length of a path can change a count.
        build = Build(name, WORK / name / f"before-{level}", LEVELS[level])
        build.compile(source)
        first, second = build.test(), build.test()
        if first.verdicts != second.verdicts:
            raise Broken(f"with stock GCC, two runs of its tests differ; see {build.folder}")
        saved.write_text(json.dumps([asdict(first), asdict(second)]))
    return [Tests(**fields) for fields in json.loads(saved.read_text())]


def memopt_build(name: str, level: str, plugin: Path) -> Build:
    build = Build(name, WORK / name / f"memopt-{level}", list(LEVELS[level]))
    if level != "lto" or name not in UNCHECKED_UNDER_LTO:
        build.flags.append("-fchecking")
    arguments = ["poison", f"report={build.report}"]
    build.flags += [f"-fplugin={plugin}", *(f"-fplugin-arg-memopt-{each}" for each in arguments)]
    return build


def differences(name: str, stock: Tests, ours: Tests) -> list[str]:
    """The verdicts that only one side has, but for those with a known reason."""
    before, after = Counter(stock.verdicts), Counter(ours.verdicts)
    found = []
    for side, verdicts in (("stock GCC", before - after), ("memopt", after - before)):
        for verdict in verdicts:
            text = f"only with {side}, {verdict}"
            if reason := known_reason(f"{name}/{verdict.partition(': ')[2]}"):
                print(f"  {name}: {text}; known: {reason}")
            else:
                found.append(text)
    return found


def allocation_cells(stock: list[Tests], ours: Tests) -> list[str]:
    before, again = (tests.allocations for tests in stock)
    removed = before - ours.allocations
    noise = "" if before == again else f"; two stock runs differ by {abs(before - again):,}"
    return [f"{before:,}", f"{removed:,} ({removed / max(before, 1):.1%}){noise}"]


def compare(name: str, level: str, source: Path, plugin: Path) -> tuple[list[str], list[str]]:
    """Returns the figures of one level, and its problems."""
    stock = stock_tests(name, level, source)
    build = memopt_build(name, level, plugin)
    build.compile(source)
    ours = build.test()
    passed = [f"{tests.passed} of {len(tests.verdicts)}" for tests in (ours, stock[0])]
    cells = [*passed, str(build.rewrites()), *allocation_cells(stock, ours)]
    return cells, differences(name, stock[0], ours)


def run_package(name: str, plugin: Path) -> tuple[list[list[str]], bool]:
    """Returns the package's rows, and whether all is well."""
    source = prepare(name)
    rows, is_well = [], True
    for level, flags in LEVELS.items():
        try:
            cells, problems = compare(name, level, source, plugin)
        except Broken as problem:
            cells, problems = ["error", "", "", "", ""], [str(problem)]
        options = " ".join(flags)
        for line in [f"FAILURE: {problem}" for problem in problems] or [f"{cells[0]} passed"]:
            print(f"{name} {options}: {line}", flush=True)
        rows.append([name, PACKAGES[name].language, PACKAGES[name].allocator, options, *cells])
        is_well = is_well and not problems
    return rows, is_well


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin", type=Path)
    parser.add_argument("packages", nargs="*", help=", ".join(PACKAGES))
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="packages at a time")
    options = parser.parse_intermixed_args()
    names = list(dict.fromkeys(options.packages or PACKAGES))
    for name in set(names) - set(PACKAGES):
        fail(f"there is no package {name}; there are {', '.join(PACKAGES)}")
    if not options.plugin.is_file():
        fail(f"there is no plugin {options.plugin}")
    for name in names:
        sources.tarball(name)  # apt fetches one at a time.
    build_counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(partial(run_package, plugin=options.plugin.resolve()), names))
    print_table([HEAD, *(row for rows, _ in results for row in rows)])
    if failed := [name for name, (_, is_well) in zip(names, results, strict=True) if not is_well]:
        fail(f"there are failures in {', '.join(failed)}; the logs are under {WORK}")


if __name__ == "__main__":
    main()
