"""Breaks one safety check at a time, and shows that a test program then misbehaves."""

import re
import shutil
from dataclasses import dataclass

from shell import TOP, attempt, fail, print_table, run

WORK = TOP / "build" / "mutants"


@dataclass
class Mutant:
    check: str
    file: str
    old: str
    new: str
    test: str


MUTANTS = [
    Mutant("What a caller can reach outlives the frame", "escape/graph.c",
           "&& !it->visible", "", "c.exp=lending.c"),
    Mutant("What an escaped object holds escapes", "escape/solver.c",
           "ARRAY_PUSH (solver->escaping, index);", "", "c.exp=escapes.c"),
    Mutant("A slot holds one object at a time", "heap/plan.c",
           "return survives;", "return survives && false;", "c.exp=regions.c"),
    Mutant("A weak body is not trusted", "escape/symbols.c",
           "if (node->binds_to_current_def_p ())", "if (node)", "c.exp=linkage.c"),
    Mutant("A direct operator new is kept", "runtime/removable.c",
           "return removable && flag_allocation_dce", "return removable || flag_allocation_dce",
           "cxx.exp=manual.cc"),
    Mutant("A forwarded source does not change", "aggregate/forward.c",
           "return source_is_stable (merge) ?", "return source_is_stable (merge) || true ?",
           "c.exp=copies.c"),
    Mutant("A merged local is not compared", "escape/locals.c",
           "(MARK_COMPARED | MARK_HEAP_ONLY", "(MARK_HEAP_ONLY", "c.exp=copies.c"),
    Mutant("A destination is not in use", "aggregate/backward.c",
           "if (!destination_is_untouched (merge))",
           "if (!destination_is_untouched (merge) && false)", "c.exp=copies.c"),
    Mutant("A local lives while a pointer to it does", "escape/liveness.c",
           "sbitmap used = live_points (self, objects);",
           "sbitmap used = point_set_new (self->points);", "c.exp=frames.c"),
    Mutant("A result is passed on only if it is unchanged", "frame/results.c",
           "if (segment.origin == segment.place.offset)", "if (segment.origin >= 0)",
           "c.exp=frames.c"),
]  # fmt: skip


def wrong_runs(test: str) -> int:
    """How many builds of the test run wrongly; remarks do not count."""
    suite = "c++" if test.startswith("cxx") else "c"
    run("make -s CFLAGS=-O0", WORK)
    outcome = attempt(f"make -s CFLAGS=-O0 LEVELS=-O2 RUNTESTFLAGS={test} check-{suite}", WORK)
    return len(re.findall(rb"(?m)^FAIL: .* runs$", outcome.output))


def is_caught(mutant: Mutant) -> bool:
    path = WORK / "gimple-passes" / mutant.file
    sound = path.read_text()
    pattern = r"\s+".join(map(re.escape, mutant.old.split()))
    broken, count = re.subn(pattern, lambda _: mutant.new, sound)
    if count != 1:
        fail(f"{mutant.file} has '{mutant.old}' {count} times, not once")
    if wrong_runs(mutant.test):
        fail(f"{mutant.test} fails with nothing broken")
    path.write_text(broken)
    caught = wrong_runs(mutant.test) > 0
    path.write_text(sound)
    return caught


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    shutil.copytree(TOP, WORK, ignore=shutil.ignore_patterns("build", ".*", "*.so"))
    rows = [["Check that is broken", "Test", "Caught"]]
    for mutant in MUTANTS:
        caught = "yes" if is_caught(mutant) else "NO"
        rows.append([mutant.check, mutant.test.partition("=")[2], caught])
    print_table(rows)
    if any(row[2] == "NO" for row in rows):
        fail("a broken check goes unnoticed")


if __name__ == "__main__":
    main()
