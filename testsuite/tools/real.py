"""Builds real programs without and with memopt, runs both, and compares."""

import hashlib
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sources
from figures import BENCH, Build, run_in_turns, time_ratios, with_spread
from programs import PROGRAMS, WORKLOADS
from shell import TOP, fail, run

HEAD = [
    "Workload", "Allocations", "Removed", "Collections", "Instructions", "Time (spread)",
    "Peak memory", "Frames", "Text", "Build time", "Build memory",
]  # fmt: skip


def build(name: str, plugin: Path | None, more_flags: str) -> tuple[Path, float, int]:
    """Returns the folder of an up-to-date build, and the seconds and KiB that it took."""
    program = PROGRAMS[name]
    folder = TOP / "build" / "programs" / f"{name}-{'memopt' if plugin else 'stock'}"
    flags = "-O2 -fstack-usage" + (f" -fplugin={plugin} {more_flags}" if plugin else "")
    recipe = f"{flags} {program}".encode() + (plugin.read_bytes() if plugin else b"")
    record = folder / f"built-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if not record.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        if program.package:
            sources.unpack(program.package, folder)
        run(program.prepare, folder)
        cost = run(program.build, folder, {"FLAGS": flags, "BENCH": str(BENCH)})
        record.write_text(json.dumps([cost.seconds, cost.peak_kib]))
    seconds, kib = json.loads(record.read_text())
    return folder, seconds, kib


def build_both(name: str, plugin: Path, flags: str) -> tuple[Build, Build, list[float]]:
    """Returns the stock build, memopt's, and the ratios of their time and memory."""
    workload = WORKLOADS[name]
    program = PROGRAMS[workload.program]
    if program.package:
        sources.tarball(program.package)
    with ThreadPoolExecutor(2) as pool:
        a, b = pool.map(lambda each: build(workload.program, each, flags), [None, plugin])
    stock, ours = (
        Build(made[0], program.binary, workload.arguments, workload.afterwards) for made in (a, b)
    )
    return stock, ours, [b[1] / a[1], b[2] / a[2]]


def compare(name: str, plugin: Path, flags: str, rounds: int) -> list[str]:
    stock, ours, build_ratios = build_both(name, plugin, flags)
    run_in_turns(name, [stock, ours], rounds)
    before, collections_before = stock.allocations_and_collections()
    after, collections_after = ours.allocations_and_collections()
    with ThreadPoolExecutor(2) as pool:
        instructions = list(pool.map(Build.instructions, [stock, ours]))
    return [
        name,
        f"{before:,} to {after:,}",
        f"{1 - after / before:.1%}",
        f"{collections_before} to {collections_after}",
        f"{instructions[1] / instructions[0]:.3f}",
        with_spread(time_ratios(ours, stock)),
        f"{ours.peak_kib() / stock.peak_kib():.2f}",
        f"{ours.frame_bytes() / stock.frame_bytes():.3f}",
        f"{ours.text_bytes() / stock.text_bytes():.3f}",
        *(f"{ratio:.2f}" for ratio in build_ratios),
    ]


def check_suite(name: str, plugin: Path, flags: str) -> None:
    """Checks that memopt changes neither the program's own tests nor Valgrind's verdict."""
    suite = PROGRAMS[WORKLOADS[name].program].suite
    if not suite:
        return
    builds = build_both(name, plugin, flags)[:2]
    verdicts = [
        f"{' '.join(run(suite, each.folder).output.decode().split())}; "
        f"{each.memcheck()} errors under Valgrind"
        for each in builds
    ]
    print(f"{name}\n  stock:  {verdicts[0]}\n  memopt: {verdicts[1]}", flush=True)
    if verdicts[0] != verdicts[1]:
        fail(f"{name} fares differently with memopt")
