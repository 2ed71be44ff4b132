"""Compares stock GCC with memopt, under "poison", on generated programs."""

import argparse
import os
import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import dialects
from generator import generate
from shell import TOP, attempt, fail, print_table, run

SOURCES = TOP / "testsuite" / "fuzz"
WORK = TOP / "build" / "fuzz"
LEVELS = ["-O2", "-O2", "-O2 -flto", "-O3", "-O1", "-Os", "-O2 -flto -flto-partition=1to1"]
CHECKED_EVERY = 4  # Batches; -fchecking doubles the time.

# Programs are compiled this many at a time, since starting a compiler takes longer than one.
BATCH = {"c": 50, "d": 50, "csmith": 1}
CSMITH = "csmith --max-funcs 3 --max-array-dim 2 --max-array-len-per-dim 4 --no-volatiles"


@dataclass
class Tally:
    programs: int = 0
    set_aside: int = 0
    faults: list[str] = field(default_factory=list)
    fired: Counter[str] = field(default_factory=Counter)


def write_batch(language: str, seeds: range, folder: Path) -> str:
    """Writes the programs, and returns the command that builds them but for its flags."""
    if language == "csmith":
        run(f"{CSMITH} --seed {seeds[0]} -o a.c", folder)
        return "gcc -w -I/usr/include/csmith a.c"
    programs = [generate(seed, dialects.C if language == "c" else dialects.D) for seed in seeds]
    calls = "".join(f'run_program("{p.entry}", &{p.entry});\n' for p in programs)
    units = ["".join(program.units[unit] for program in programs) for unit in range(2)]
    if language == "c":
        head = '#include "prelude.h"\n' + "".join(p.declarations for p in programs)
        (folder / "a.c").write_text(f"{head}{units[0]}int main(void) {{\n{calls}}}\n")
        (folder / "b.c").write_text(head + units[1])
        vectors = "-mavx2" if "avx2" in Path("/proc/cpuinfo").read_text() else ""
        return f"gcc -w {vectors} -I{SOURCES} a.c b.c {WORK}/runtime.c.o -lgc"
    (folder / "a.d").write_text(f"import prelude, b;\n{units[0]}void main() {{\n{calls}}}\n")
    (folder / "b.d").write_text(f"import prelude, a;\n{units[1]}")
    return f"gdc -w -I{SOURCES} a.d b.d {SOURCES}/prelude.d {WORK}/runtime.d.o"


def output_of(command: str, folder: Path) -> list[bytes] | None:
    """What the program prints, or null if it cannot be built or does not end well."""
    built = attempt(f"{command} -o program", folder, patience=600)
    (folder / "log").write_text(f"{command}\n{built.errors}")
    outcome = None if built.status else attempt("./program", folder, patience=3)
    return outcome.output.splitlines() if outcome and not outcome.status else None


def count_firings(folder: Path, tally: Tally) -> None:
    """Counts, for each transformation, the programs that it has changed."""
    pairs: set[tuple[str, str]] = set()
    for report in folder.glob("report/*.jsonl"):
        for line in report.read_text().splitlines():
            if found := re.search(r'"transformation":"(\w+)"', line):
                program = re.search(r"p\d+_f", line)
                if program or not any(folder.glob("b.?")):
                    pairs.add((found[1], program[0] if program else ""))
    tally.fired.update(name for name, _ in pairs)


def try_batch(plugin: Path, language: str, seeds: range) -> Tally:
    folder = WORK / f"{language}-{seeds[0]}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    command = write_batch(language, seeds, folder)
    turn = seeds[0] // BATCH[language]
    level = LEVELS[turn % len(LEVELS)]
    flags = f"{level} {'' if turn % CHECKED_EVERY else '-fchecking'} -fplugin={plugin}"
    flags += " -fplugin-arg-memopt-poison -fplugin-arg-memopt-report=report"
    tally = Tally()
    wanted = output_of(f"{command} -O0", folder)
    if wanted is None and language != "csmith":
        fail(f"the generator has made an invalid program in {folder}")
    if wanted is not None and output_of(f"{command} {flags}", folder) == wanted:
        tally.programs = len(seeds)
        count_firings(folder, tally)
    elif wanted is None or output_of(f"{command} {level}", folder) != wanted:
        tally.set_aside = len(seeds)
    else:
        tally.faults.append(f"cd {folder} && {command} {flags}")
        return tally
    shutil.rmtree(folder)
    return tally


def fuzz(plugin: Path, language: str, first: int, count: int, jobs: int) -> Tally:
    WORK.mkdir(parents=True, exist_ok=True)
    if language != "csmith":
        compiler, source = ("gcc" if language == "c" else "gdc"), f"runtime.{language}"
        run(f"{compiler} -O1 -c {SOURCES}/{source} -o $$.o && mv $$.o {source}.o", WORK)
    step, end = BATCH[language], first + count
    batches = [range(seed, min(seed + step, end)) for seed in range(first, end, step)]
    total = Tally()
    with ThreadPoolExecutor(jobs) as pool:
        for tally in pool.map(partial(try_batch, plugin, language), batches):
            total.programs += tally.programs
            total.set_aside += tally.set_aside
            total.faults += tally.faults
            total.fired += tally.fired
            for fault in tally.faults:
                print(f"differs or crashes: {fault}", flush=True)
            if tally.programs and total.programs % 500 == 0:
                print(f"{language}: {total.programs} of {count}", flush=True)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    for language, count in {"c": 8500, "d": 1300, "csmith": 300}.items():
        parser.add_argument(f"--{language}", type=int, default=count, help="how many programs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    tallies = {
        name: fuzz(options.plugin.resolve(), name, options.seed, vars(options)[name], options.jobs)
        for name in BATCH
    }
    names = sorted({name for tally in tallies.values() for name in tally.fired})
    rows = [["Programs", "C", "D", "Csmith"]]
    rows.append(["With no difference", *(str(t.programs) for t in tallies.values())])
    rows.append(["Set aside", *(str(t.set_aside) for t in tallies.values())])
    rows += [[f"Changed by `{n}`", *(str(t.fired[n]) for t in tallies.values())] for n in names]
    print_table(rows)
    if any(tally.faults for tally in tallies.values()):
        fail("memopt changes what a program does")


if __name__ == "__main__":
    main()
