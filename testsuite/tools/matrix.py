"""Builds programs with and without memopt, under each pair of the flags and routes in use.

The two builds must end alike, print the same diagnostics, define the same symbols and need no
more of a loader, and their programs must end alike.
"""

import argparse
import os
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import needs
from matrix_cases import Case, cover_pairs, flags_of
from matrix_subjects import Subject, subjects
from shell import TOP, attempt, fail

WORK = TOP / "build" / "matrix"
TRIES = 6
DIAGNOSTIC = re.compile(r"(?m)^.*\b(?:warning|error|note):.*$", re.IGNORECASE)
TEMPORARY = re.compile(r"/tmp/\S+")
STRONG_SYMBOL = re.compile(r"(?m)^\w+ [TDBR] ([^@\s]+)$")  # One with a version is a library's.


@dataclass
class Result:
    status: int
    diagnostics: list[str]
    symbols: set[str]
    ending: tuple[int, bytes] | None


def compile_steps(subject: Subject, case: Case, compiler: str) -> list[str]:
    """Commands that leave an object for each source.  In a mixed build, only one has -flto."""
    steps = []
    language = {".c": "c", ".cc": "c++"}.get(subject.sources[0].suffix)
    if case["route"] == "precompiled":
        steps += [f"echo '#include <{'string' if language == 'c++' else 'stdio.h'}>' > all.h"]
        steps += [f"{compiler} -x {language}-header all.h -o all.h.gch"]
        compiler += " -include all.h"
    for index, source in enumerate(subject.sources):
        command = compiler + " -fno-lto" * (case["lto"] == "mixed" and index % 2)
        if case["route"] == "preprocessed":
            text = f"{index}.i" + "i" * (language == "c++")
            steps += [f"{command} -E {source} -o {text}", f"{command} -c {text} -o {index}.o"]
        else:
            steps += [f"{command} -c {source} -o {index}.o"]
    return steps


def script_of(subject: Subject, case: Case, plugin: str) -> str:
    compiler = f"{subject.compiler} {subject.flags} {flags_of(case)} {plugin}"
    steps = compile_steps(subject, case, compiler)
    objects = " ".join(f"{index}.o" for index in range(len(subject.sources)))
    if case["route"] == "partial":
        steps += [f"{compiler} -r -flinker-output=nolto-rel {objects} -o all.o"]
        objects = "all.o"
    if case["route"] == "library":
        steps += [f"{compiler} -shared {objects} -o library.so"]
    rest = f"{' '.join(map(str, subject.plain_objects))} {subject.libraries}"
    return "\n".join([*steps, f"{compiler} -rdynamic {objects} {rest} -o program"])


def build(subject: Subject, case: Case, plugin: str, folder: Path) -> Result:
    """Both builds are made in one folder, for the sake of the names in messages and profiles."""
    script = script_of(subject, case, plugin)
    for path in folder.iterdir():
        if path.is_file() and path.suffix != ".gcda" and not path.name.startswith("stock"):
            path.unlink()
    built = attempt(script, folder, patience=600)
    (folder / f"{'ours' if plugin else 'stock'}.log").write_text(f"{script}\n{built.errors}")
    lines = sorted(TEMPORARY.sub("", line) for line in DIAGNOSTIC.findall(built.errors))
    if built.status:
        return Result(built.status, lines, set(), None)
    product = "library.so" if case["route"] == "library" else "program"
    shutil.copy(folder / product, folder / f"{'ours' if plugin else 'stock'}-{product}")
    symbols = attempt(f"nm --dynamic --defined-only {product}", folder).output.decode()
    ran = attempt("setarch -R ./program", folder, {"GCOV_PREFIX": "unused"}, patience=20)
    return Result(0, lines, set(STRONG_SYMBOL.findall(symbols)), (ran.status, ran.output))


def write_profile(subject: Subject, case: Case, folder: Path) -> None:
    script = script_of(subject, {**case, "profile": "generate"}, "")
    attempt(f"{script}\ntimeout 20 setarch -R ./program", folder, patience=600)


def differences(stock: Result, ours: Result) -> list[str]:
    faults = [f"new: {line}" for line in ours.diagnostics if line not in stock.diagnostics]
    faults += [f"lost: {line}" for line in stock.diagnostics if line not in ours.diagnostics]
    faults += [f"symbol: {name}" for name in sorted(stock.symbols ^ ours.symbols)]
    if stock.status != ours.status:
        faults.append(f"the build ends with {ours.status}, and not {stock.status}")
    elif stock.ending and stock.ending[0] == 0 and stock.ending != ours.ending:
        faults.append("the program ends otherwise")
    return faults


def compare(plugin: Path, number: int, subject: Subject, case: Case) -> tuple[bool, bool]:
    """Returns whether stock GCC's program runs, and whether memopt does harm."""
    folder = WORK / str(number)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if case["profile"] == "use":
        write_profile(subject, case, folder)
    stock = build(subject, case, "", folder)
    ours = build(subject, case, f"-fplugin={plugin} -fchecking {subject.arguments}", folder)
    faults = differences(stock, ours)
    if not stock.status and not ours.status:
        product = "library.so" if case["route"] == "library" else "program"
        added = needs.additions(folder / f"stock-{product}", folder / f"ours-{product}")
        faults += [line for line in added if not subject.may_add(line)]
    if faults:
        print(f"{folder}: {subject.name} {' '.join(case.values())}", *faults[:8], sep="\n  ")
    else:
        shutil.rmtree(folder)
    return bool(stock.ending and stock.ending[0] == 0), bool(faults)


def try_case(plugin: Path, trial: tuple[int, list[Subject], Case]) -> tuple[bool, bool]:
    """Stock GCC cannot build or run each program in each way, so a case may take several."""
    number, candidates, case = trial
    for subject in candidates:
        has_run, is_harmed = compare(plugin, number, subject, case)
        if has_run or is_harmed:
            return has_run, is_harmed
    return False, False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=3, help="how often each pair is covered")
    parser.add_argument("--sample", type=int, help="run only so many cases, and no package")
    parser.add_argument("--only", default="", help="a pattern for the names of the programs")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    chosen = [it for it in subjects(WORK, not options.sample) if re.search(options.only, it.name)]
    trials: list[tuple[int, list[Subject], Case]] = []
    for case in (case for _ in range(options.rounds) for case in cover_pairs(chance)):
        if suitable := [it for it in chosen if it.suits(case)]:
            weights = [it.weight for it in suitable]
            trials.append((len(trials), chance.choices(suitable, weights, k=TRIES), case))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        work = partial(try_case, options.plugin.resolve())
        results = list(pool.map(work, trials[: options.sample]))
    ran, harmed = (sum(column) for column in zip(*results, strict=True))
    print(f"matrix: {len(results)} cases, {ran} with a program that runs, {harmed} differ")
    if harmed or not ran:
        fail("memopt changes a build" if harmed else "no program ran")


if __name__ == "__main__":
    main()
