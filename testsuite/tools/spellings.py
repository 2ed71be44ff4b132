"""Small kernels, each written in several equivalent ways.  All ways should gain alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from matrix_subjects import Subject

LEVELS = ["-O2", "-O3", "-O2 -flto"]


@dataclass
class Kernel:
    suffix: str
    type: str  # Of its block.
    make: str  # An expression in `n`.
    use: str  # An expression in `block`.
    drop: str = ""


KERNELS = {
    "record": Kernel(
        ".cc", "Pair *", "new (GC_MALLOC (sizeof (Pair))) Pair{n, n + 1}", "block->a * block->b"
    ),
    "buffer": Kernel(
        ".cc",
        "long *",
        "(long *) calloc (n % 4 + 1, 8)",
        "block[block[0] & 1] + 1",
        "free (block);",
    ),
    "vector": Kernel(".cc", "Longs", "Longs (n % 4 + 1, n)", "block.back () + block.size ()"),
    "slice": Kernel(".d", "long[]", "new long[n % 4 + 1]", "block[$ - 1] + block.length"),
}

PRELUDES = {
    ".cc": """#include <gc.h>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <vector>
#define APART __attribute__ ((noinline))
struct Pair { long a, b; };
typedef std::vector<long> Longs;
""",
    ".d": "import core.stdc.stdio;\n",
}
DRIVERS = {
    ".cc": """static volatile long rounds = 200000;
int main () { GC_INIT (); long all = 0; for (long n = 0; n < rounds; n++) all += subject (n);
  printf ("%ld\\n", all); }""",
    ".d": """__gshared long rounds = 200000;
void main () { long all; foreach (n; 0 .. rounds) all += subject (n); printf ("%lld\\n", all); }""",
}
D_WORDS = {"APART": "pragma (inline, false)", "catch (...)": "catch (Exception)"}

MAKER = "APART TYPE make (long n) { return MAKE; }\n"
USER = "APART long use (PARAMETER block) { return USE; }\n"
METHODS = {
    ".cc": "struct A { virtual long use (PARAMETER block) { return USE; } };"
    " struct B : A { long use (PARAMETER block) override { return USE + 1; } };\n",
    ".d": "class A { long use (PARAMETER block) { return USE; } }"
    " class B : A { override long use (PARAMETER block) { return USE + 1; } }\n",
}
OBJECTS = {
    ".cc": "A a; B b; A *it = n % 2 ? &a : &b;",
    ".d": "auto a = new A; auto b = new B; A it = n % 2 ? a : b;",
}
THROUGH = "APART long through (POINTER, PARAMETER block) { return call (block) + 1; }\n"
POINTERS = {".cc": "long (*call) (PARAMETER)", ".d": "long function (PARAMETER) call"}


def subject(making: str, using: str) -> str:
    return (
        f"APART long subject (long n) {{ TYPE block = {making}; long sum = 0; {using}"
        " DROP return sum; }\n"
    )


def ways(suffix: str) -> dict[str, list[str]]:
    """By the name of each way, its units.  The first has `subject`."""
    dot = "->" if suffix == ".cc" else "."
    other = "TYPE make (long n);" if suffix == ".cc" else "import other;"
    return {
        "in-line": [subject("MAKE", "sum = USE;")],
        "helpers": [MAKER + USER + subject("make (n)", "sum = use (block);")],
        "in-try": [USER + subject("MAKE", "try { sum = use (block); } catch (...) { sum = 1; }")],
        "last-call": [
            "APART long last (PARAMETER block) { long sum = USE; DROP return sum; }\n"
            "APART long subject (long n) { return last (MAKE); }\n"
        ],
        "pointer": [
            USER
            + THROUGH.replace("POINTER", POINTERS[suffix])
            + subject("MAKE", "sum = through (&use, block);")
        ],
        "virtual": [
            METHODS[suffix] + subject("MAKE", f"{OBJECTS[suffix]} sum = it{dot}use (block);")
        ],
        "two-units": [other + USER + subject("make (n)", "sum = use (block);"), MAKER],
    }


def spell(text: str, kernel: Kernel) -> str:
    parameter = "const Longs &" if kernel.type == "Longs" else kernel.type
    words = {"PARAMETER": parameter, "TYPE": kernel.type, "MAKE": kernel.make}
    words |= {"USE": kernel.use, "DROP": kernel.drop, **(D_WORDS if kernel.suffix == ".d" else {})}
    for word, meaning in words.items():
        text = text.replace(word, meaning)
    return PRELUDES[kernel.suffix] + text


def subjects(work: Path) -> Iterator[Subject]:
    for name, kernel in KERNELS.items():
        for way, (first, *others) in ways(kernel.suffix).items():
            folder = work / f"{name}-{way}"
            folder.mkdir(parents=True, exist_ok=True)
            paths = [
                folder / f"{stem}{kernel.suffix}" for stem in ["main", "other"][: 1 + len(others)]
            ]
            for path, text in zip(paths, [first + DRIVERS[kernel.suffix], *others], strict=True):
                path.write_text(spell(text, kernel))
            libraries = "-lgc" if kernel.suffix == ".cc" else ""
            # Only a link-time build sees across units.
            for level in LEVELS[-1:] if others else LEVELS:
                yield Subject(f"{name} {way} {level}", paths, level, libraries=libraries)
