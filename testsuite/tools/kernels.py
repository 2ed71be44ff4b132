"""Builds each kernel several ways, runs them in turns, and compares."""

import re
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from figures import BENCH, MIMALLOC, Build, run_in_turns, time_ratios, with_spread
from shell import TOP, run

WAYS = ["stock", "memopt", "peer", "by hand"]
GCC = {".c": "gcc", ".cc": "g++", ".d": "gdc -frelease -fno-weak-templates"}
PEERS = {
    ".c": "clang-19 -O3 -fstack-usage -o",
    ".cc": "clang++-19 -O3 -fstack-usage -o",
    ".d": "ldc2 -O3 -release -of",
}
LIBRARIES = {".c": "-lgc -lm", ".cc": "", ".d": ""}
BY_HAND = {".c": "-DBY_HAND", ".cc": "-DBY_HAND", ".d": "-fversion=ByHand"}


@dataclass
class Kernel:
    name: str
    builds: dict[str, Build]

    def speedups(self, over: str, way: str = "memopt") -> list[float]:
        return time_ratios(self.builds[over], self.builds[way])

    def speedup(self, over: str, way: str = "memopt") -> float:
        return statistics.median(self.speedups(over, way))


def sources() -> list[Path]:
    return sorted(path for path in (BENCH / "kernels").iterdir() if path.suffix in GCC)


def uses_malloc(source: Path) -> bool:
    return source.suffix == ".cc" or bool(re.search(r"\bmalloc\b", source.read_text()))


def build(source: Path, way: str, plugin_flags: str) -> Build:
    folder = TOP / "build" / "kernels" / f"{source.name}-{way.replace(' ', '-')}"
    folder.mkdir(parents=True, exist_ok=True)
    more = {"memopt": plugin_flags, "by hand": BY_HAND[source.suffix]}.get(way, "")
    gcc = f"{GCC[source.suffix]} -O2 -fstack-usage {more} -o"
    compiler = PEERS[source.suffix] if way == "peer" else gcc
    run(f"rm -f *.su; {compiler} kernel '{source}' {LIBRARIES[source.suffix]}", folder)
    return Build(folder, "kernel", "--DRT-gcopt=parallel:0" if source.suffix == ".d" else "")


def measure(source: Path, plugin_flags: str, rounds: int) -> Kernel:
    with ThreadPoolExecutor(2) as pool:
        builds = list(pool.map(lambda way: build(source, way, plugin_flags), WAYS))
    by_way = dict(zip(WAYS, builds, strict=True))
    if uses_malloc(source):
        by_way["mimalloc"] = replace(by_way["stock"], launcher=MIMALLOC, runs=[])
    run_in_turns(source.name, list(by_way.values()), rounds)
    return Kernel(source.name, by_way)


def speed_table(kernels: list[Kernel]) -> list[list[str]]:
    others = [way for way in WAYS if way != "memopt"]
    shown = [*others, "mimalloc"]
    rows = [["Kernel", *(f"Speed against {way} (spread)" for way in shown)]]
    for k in kernels:
        rows.append([k.name, *(with_spread(k.speedups(w)) if w in k.builds else "" for w in shown)])
    means = [statistics.geometric_mean(k.speedup(way) for k in kernels) for way in others]
    return [*rows, ["Geometric mean", *(f"{mean:.2f}" for mean in means), ""]]


def count_table(kernels: list[Kernel]) -> list[list[str]]:
    """Instructions are of all builds, and the rest of stock GCC's and memopt's."""
    rows = [["Kernel", f"Million instructions: {', '.join(WAYS)}, mimalloc"]]
    rows[0] += ["Allocations", "Collections", "Peak KiB", "Frame bytes", "Text bytes"]
    for kernel in kernels:
        with ThreadPoolExecutor(2) as pool:
            instructions = list(pool.map(Build.instructions, kernel.builds.values()))
        before, after = (
            (*b.allocations_and_collections(), int(b.peak_kib()), b.frame_bytes(), b.text_bytes())
            for b in (kernel.builds["stock"], kernel.builds["memopt"])
        )
        rows.append([kernel.name, ", ".join(f"{count / 1e6:.0f}" for count in instructions)])
        rows[-1] += [f"{old:,} to {new:,}" for old, new in zip(before, after, strict=True)]
    return rows
