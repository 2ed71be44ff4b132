"""Compares real programs with what a user could try in place of memopt."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import real
from figures import MIMALLOC, Build, run_in_turns
from programs import PROGRAMS, WORKLOADS

D_HEAD = [
    "Workload", "Instructions: memopt", "`inline` alone", "`-fno-weak-templates`", "LDC",
    "Text: memopt", "`inline` alone", "Build time: memopt", "`inline` alone",
]  # fmt: skip
MALLOC_HEAD = ["Workload", "Instructions: memopt", "mimalloc", "Both"]
INLINE_ALONE = "-fplugin-arg-memopt-disable=all -fplugin-arg-memopt-enable=inline"


def instruction_ratios(name: str, builds: list[Build]) -> list[str]:
    """Those of the later builds to the first."""
    run_in_turns(name, builds, 1)
    with ThreadPoolExecutor(2) as pool:
        first, *later = pool.map(Build.instructions, builds)
    return [f"{count / first:.3f}" for count in later]


@cache
def build_each_way(program: str, plugin_flags: str) -> dict[str, float]:
    """Returns the seconds of each build but the stock one, which is there already."""
    ways = {
        "memopt": plugin_flags,
        "inline": f"{plugin_flags} {INLINE_ALONE}",
        "strong": "-fno-weak-templates",
        real.LDC: "",
    }
    with ThreadPoolExecutor(2) as pool:
        outcomes = pool.map(lambda way: real.build(program, way, ways[way]), ways)
    return {way: outcome.seconds for way, outcome in zip(ways, outcomes, strict=True)}


def compare_d(name: str, plugin_flags: str) -> list[str]:
    """Instructions are against stock GDC; text and build time against -fno-weak-templates."""
    workload = WORKLOADS[name]
    seconds = build_each_way(workload.program, plugin_flags)
    builds = {way: real.build_of(workload, way) for way in ["stock", *seconds]}
    text = {way: build.text_bytes() for way, build in builds.items()}
    ours = ["memopt", "inline"]
    return [
        name,
        *instruction_ratios(name, list(builds.values())),
        *(f"{text[way] / text['strong']:.2f}" for way in ours),
        *(f"{seconds[way] / seconds['strong']:.2f}" for way in ours),
    ]


def compare_malloc(name: str) -> list[str]:
    builds = real.builds_of(WORKLOADS[name])
    builds += [replace(build, launcher=MIMALLOC, runs=[]) for build in builds]
    return [name, *instruction_ratios(name, builds)]


def tables(names: list[str], plugin_flags: str) -> list[list[list[str]]]:
    """The workloads must have been built by stock GCC and with memopt."""
    programs = {name: PROGRAMS[WORKLOADS[name].program] for name in names}
    d_rows = [compare_d(name, plugin_flags) for name in names if programs[name].is_d]
    malloc_rows = [compare_malloc(name) for name in names if programs[name].uses_malloc]
    return [[head, *rows] for head, rows in [(D_HEAD, d_rows), (MALLOC_HEAD, malloc_rows)] if rows]
