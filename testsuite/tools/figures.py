"""Measuring one build of a program."""

import re
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from shell import TOP, Outcome, fail, run

BENCH = TOP / "testsuite" / "bench"
MIMALLOC = "env LD_PRELOAD=libmimalloc.so"
# A small heap that happens to grow saves collections, which would pass for a gain.
BOEHM = {"GC_MARKERS": "1", "GC_INITIAL_HEAP_SIZE": "16M"}


@dataclass
class Build:
    folder: Path
    binary: str
    arguments: str = ""
    afterwards: str = ""
    launcher: str = ""
    runs: list[Outcome] = field(default_factory=list)

    def execute(self, wrapper: str = "") -> Outcome:
        command = f"{self.launcher} {wrapper} ./{self.binary} {self.arguments} {self.afterwards}"
        settings = {**BOEHM, "HOME": str(self.folder)}
        return run(f"set -o pipefail; {command}", self.folder, settings)

    def instructions(self) -> int:
        errors = self.execute(
            "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null"
        ).errors
        return int(re.findall(r"I +refs: +([\d,]+)", errors)[0].replace(",", ""))

    def memcheck(self) -> str:
        """How many errors and lost blocks Valgrind finds."""
        errors = self.execute("valgrind --leak-check=full --log-fd=2").errors
        return str(re.findall(r"ERROR SUMMARY: (\d+)", errors)[0])

    def allocations_and_collections(self) -> tuple[int, int]:
        counter = self.folder / "count.so"
        run(f"gcc -O2 -shared -fPIC '{BENCH}/count.c' -o '{counter}'", TOP)
        errors = self.execute(f"env LD_PRELOAD='{counter}'").errors
        allocations, collections = re.findall(r"allocations=(\d+) collections=(\d+)", errors)[0]
        return int(allocations), int(collections)

    def text_bytes(self) -> int:
        return int(run(f"size {self.binary}", self.folder).output.splitlines()[1].split()[0])

    def frame_bytes(self) -> int:
        """The sum of all frames that -fstack-usage has reported."""
        return sum(
            int(line.split(b"\t")[-2])
            for usage in self.folder.rglob("*.su")
            for line in usage.read_bytes().splitlines()
        )

    def peak_kib(self) -> float:
        return statistics.median(outcome.peak_kib for outcome in self.runs)


def run_in_turns(name: str, builds: list[Build], rounds: int) -> None:
    """Runs each build once a round, and checks that all print the same."""
    for turn in range(rounds):
        for build in builds[:: 1 if turn % 2 else -1]:
            build.runs.append(build.execute())
    outputs = {outcome.output for build in builds for outcome in build.runs}
    if len(outputs) != 1 or not any(outputs):
        fail(f"the builds of {name} do not print the same, or print nothing")


def time_ratios(above: Build, below: Build) -> list[float]:
    return [a.seconds / max(b.seconds, 1e-3) for a, b in zip(above.runs, below.runs, strict=True)]


def with_spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})"
