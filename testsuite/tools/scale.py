"""Shows how the cost of memopt grows with the size of generated input."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from shell import TOP, print_table, run

WORK = TOP / "build" / "scale"
HEAD = """typedef struct node { long value; struct node *next; } node;
void *GC_malloc (__SIZE_TYPE__);
long opaque (long);
#define APART __attribute__ ((noinline))
static APART long look (node *n) { return n->value + (n->next != 0); }
"""


def sites(count: int) -> str:
    site = "{ node *n = GC_malloc (16); n->value = x; x = opaque (look (n)); }\n"
    return f"long f (long x) {{\n{site * count}return x; }}\n"


def locals_(count: int) -> str:
    site = "{ node n[8]; __builtin_memcpy (n, from, 128); x += opaque (look (n + 1)); }\n"
    return f"long f (long x, node *from) {{\n{site * count}return x; }}\n"


def functions(count: int) -> str:
    body = "(long x) { node *n = GC_malloc (16); n->value = x; return opaque (look (n)) + 1; }\n"
    return "".join(f"long f{i} {body.replace('+ 1', f'+ {i}')}" for i in range(count))


def cycle(count: int) -> str:
    heads = "".join(f"APART node *f{i} (node *, long);\n" for i in range(count))
    return heads + "".join(
        f"node *f{i} (node *p, long x) {{ node *n = GC_malloc (16); n->next = p;"
        f" return x > {i} ? f{(i + 1) % count} (n, x - 1)->next : n; }}\n"
        for i in range(count)
    )


def tail_calls(count: int) -> str:
    heads = "".join(f"long g{i} (long);\n" for i in range(count))
    cases = "".join(f"case {i}: return g{i} (x);\n" for i in range(count))
    return (
        f"{heads}long f (long x) {{ node *n = GC_malloc (16); n->value = x; x = look (n);\n"
        f"switch (opaque (x)) {{\n{cases}}} return 0; }}\n"
    )


SHAPES: dict[str, Callable[[int], str]] = {
    "Sites in a function": sites,
    "Locals in a function": locals_,
    "Functions in a unit": functions,
    "Functions in a cycle": cycle,
    "Tail calls in a switch": tail_calls,
}


def measure(shape: str, count: int, level: str, plugin: Path) -> list[str]:
    """GCC's own timer tells the plugin's seconds from the rest."""
    (WORK / "input.c").write_text(HEAD + SHAPES[shape](count))
    command = f"ulimit -s 8192; gcc {level} -ftime-report -S input.c"
    stock, ours = run(command, WORK), run(f"{command} -fplugin={plugin}", WORK)
    timer = re.search(r"plugin execution *: *([\d.]+)", ours.errors)
    return [
        shape,
        f"{count:,}",
        f"{stock.seconds:.1f}",
        f"{ours.seconds:.1f}",
        timer[1] if timer else "0.00",
        f"{ours.peak_kib / stock.peak_kib:.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin", type=Path)
    parser.add_argument("sizes", nargs="*", type=int, default=[1000, 10000])
    parser.add_argument("--level", default="-O2", help="as in --level=-O1")
    options = parser.parse_args()
    plugin = options.plugin.resolve()
    WORK.mkdir(parents=True, exist_ok=True)
    rows = [["Input", "Size", "Stock, s", "With memopt, s", "In memopt, s", "Memory"]]
    for shape in SHAPES:
        rows += [measure(shape, size, options.level, plugin) for size in options.sizes]
    print_table(rows)


if __name__ == "__main__":
    main()
