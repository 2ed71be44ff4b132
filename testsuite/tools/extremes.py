"""Holds memopt to its bounds on cost: with small and large data, in one thread and in many."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from figures import BENCH, Build, run_in_turns, time_ratios
from shell import TOP, run

WORK = TOP / "build" / "extremes"
C_PATTERNS = ["scratch", "list", "queue", "window", "growing", "shrinking"]
D_PATTERNS = ["scratch", "list", "queue", "growing", "buckets"]
PROGRAMS = {
    "malloc": ("gcc extremes.c -pthread", C_PATTERNS),
    "boehm": ("gcc extremes.c -DCOLLECTED -lgc -pthread", C_PATTERNS),
    "d": ("gdc extremes.d -frelease", D_PATTERNS),
}
NAMES = [f"{heap}-{pattern}" for heap, (_, patterns) in PROGRAMS.items() for pattern in patterns]
SHAPES = [(20, 1), (3000, 1), (500_000, 1), (20, 64), (30_000, 64)]  # The size, and the threads.
HEAD = ["Pattern", *(f"Size {size:,} in {threads}" for size, threads in SHAPES)]

MOST_INSTRUCTIONS = 1.1
MOST_MEMORY = 1.5
SLACK_KIB = 256  # For each thread.
ROUNDS = 5


@dataclass
class Result:
    row: list[str]
    faults: list[str]


def build(heap: str, plugin_flags: str) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    for way, flags in ("stock", ""), ("memopt", plugin_flags):
        run(f"{PROGRAMS[heap][0]} -O2 {flags} -o '{WORK}/{heap}-{way}'", BENCH / "extremes")


def compare(name: str, plugin_flags: str) -> Result:
    """Each cell has the ratios of instructions, time and peak memory."""
    heap, pattern = name.split("-")
    build(heap, plugin_flags)
    result = Result([name], [])
    for size, threads in SHAPES:
        arguments = f"{pattern} {size} {threads}" + " --DRT-gcopt=parallel:0" * (heap == "d")
        stock, ours = (Build(WORK, f"{heap}-{way}", arguments) for way in ("stock", "memopt"))
        run_in_turns(name, [stock, ours], ROUNDS)
        with ThreadPoolExecutor(2) as pool:
            before, after = pool.map(Build.instructions, [stock, ours])
        time = statistics.median(time_ratios(ours, stock))
        ratios = after / before, time, ours.peak_kib() / stock.peak_kib()
        result.row.append(", ".join(f"{ratio:.2f}" for ratio in ratios))
        if after > before * MOST_INSTRUCTIONS:
            result.faults.append(f"more-instructions: {name} {size} {threads}")
        if ours.peak_kib() > stock.peak_kib() * MOST_MEMORY + SLACK_KIB * threads:
            result.faults.append(f"more-memory: {name} {size} {threads}")
    return result
