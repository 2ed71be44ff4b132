"""Times the kernels for GPUs, on each device that there is and that memopt is built for."""

from pathlib import Path

from figures import BENCH, with_spread
from shell import TOP, fail, run

WORK = TOP / "build" / "devices"
HEAD = ["Device", "Kernel", "Speed against stock (spread)", "With `onchip` (spread)"]
TARGETS = {"nvptx-none": "-misa=sm_80", "amdgcn-amdhsa": ""}


def build(source: Path, target: str, way: str, device_flags: str) -> str:
    program = f"{source.stem}-{target}-{way}"
    run(
        f"gcc -O2 -fopenmp -no-pie -fno-stack-protector -fcf-protection=none -foffload={target}"
        f" -foffload-options='{target}=-O2 {TARGETS[target]} {device_flags}' {source} -o {program}",
        WORK,
    )
    return program


def execute(program: str) -> tuple[str, float, str]:
    """Returns its result, its seconds, and whether it ran on the "host" or the "device"."""
    result, seconds, place = run(f"./{program}", WORK).output.decode().split()
    return result, float(seconds), place


def compare(source: Path, target: str, plugin: Path, rounds: int) -> list[str]:
    onchip = f"-fplugin={plugin} -fplugin-arg-memopt-enable=onchip"
    ways = {"stock": "", "memopt": f"-fplugin={plugin}", "onchip": onchip}
    programs = [build(source, target, way, flags) for way, flags in ways.items()]
    if execute(programs[0])[2] != "device":
        return [target, source.name, *["no such device"] * 2]
    turns = [[execute(program) for program in programs] for _ in range(rounds)]
    if len({(result, place) for turn in turns for result, _, place in turn}) != 1:
        fail(f"{source.name} gives different results on {target}")
    speeds = [with_spread([turn[0][1] / turn[way][1] for turn in turns]) for way in (1, 2)]
    return [target, source.name, *speeds]


def table(rounds: int) -> list[list[str]]:
    WORK.mkdir(parents=True, exist_ok=True)
    version = run("gcc -dumpfullversion", TOP).output.decode().strip()
    rows = [HEAD]
    for target in TARGETS:
        plugin = TOP / "build" / f"{version}-{target.partition('-')[0]}" / "memopt.so"
        for source in sorted((BENCH / "offload").glob("*.c")):
            unbuilt = [target, source.name, *["needs `make offload`"] * 2]
            rows.append(compare(source, target, plugin, rounds) if plugin.exists() else unbuilt)
    return rows
