"""Counts the instructions that it takes to build a real program, without and with memopt."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import real
from programs import PROGRAMS

HEAD = ["Build", "Stock, millions", "With memopt", "With disable=all", "Both with -w"]
WARNINGS = "-Wall -Wextra"
COUNTED = ["homfly", "w3m"]


def instructions(name: str, way: str, plugin_flags: str) -> int:
    with tempfile.TemporaryDirectory() as counts:
        counter = (
            "valgrind -q --tool=cachegrind --cache-sim=no --trace-children=yes"
            f" --cachegrind-out-file={counts}/%p --log-file=/dev/null"
        )
        real.build(name, f"cost-{way}", plugin_flags, counter)
        texts = [path.read_text(errors="replace") for path in Path(counts).iterdir()]
    return sum(int(count) for text in texts for count in re.findall(r"(?m)^summary: (\d+)", text))


def compare(name: str, plugin_flags: str) -> list[str]:
    ways = {
        "stock": WARNINGS,
        "memopt": f"{WARNINGS} {plugin_flags}",
        "idle": f"{WARNINGS} {plugin_flags} -fplugin-arg-memopt-disable=all",
        "quiet-stock": "-w",
        "quiet": f"-w {plugin_flags}",
    }
    with ThreadPoolExecutor(2) as pool:
        stock, ours, idle, quiet_stock, quiet = pool.map(
            partial(instructions, name), ways, ways.values()
        )
    ratios = ours / stock, idle / stock, quiet / quiet_stock
    label = PROGRAMS[name].package or name
    return [label, f"{stock / 1e6:,.0f}", *(f"{ratio:.3f}" for ratio in ratios)]
