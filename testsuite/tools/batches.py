"""Writes batches of generated programs, and builds what they are linked with."""

import re
from dataclasses import dataclass
from pathlib import Path

from dialect_c import C
from dialect_cxx import CXX
from dialect_d import D
from generator import Program, generate
from shell import TOP, run

SOURCES = TOP / "testsuite" / "fuzz"
SUPPORT = TOP / "testsuite" / "support"
WORK = TOP / "build" / "fuzz"
INCLUDES = f"-I{SOURCES} -I{SUPPORT}"
CSMITH = "csmith --max-funcs 3 --max-array-dim 2 --max-array-len-per-dim 4 --no-volatiles"
DIALECTS = {"c": C, "c++": CXX, "d": D}

COMPILERS = {".c": "gcc -fexceptions", ".cc": "g++", ".d": "gdc"}
C_RUNTIME = [SUPPORT / name for name in ("check.c", "hostile.c", "count-manual.c")]
C_RUNTIME += [SOURCES / "runtime.c", SOURCES / "fiber.c"]
RUNTIMES: dict[str, list[Path]] = {
    "c": [*C_RUNTIME, SOURCES / "failure.c"],
    "c++": [*C_RUNTIME, SOURCES / "failure-cxx.cc"],
    "d": [SUPPORT / "check.d", SUPPORT / "hostile.d", SOURCES / "runtime.d"],
    "csmith": [],
}


@dataclass
class Batch:
    language: str
    seeds: range
    theme: str | None

    @property
    def folder(self) -> Path:
        return WORK / "-".join(filter(None, [self.language, self.theme, str(self.seeds[0])]))


def build_runtime(language: str) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    for source in RUNTIMES[language]:
        command = f"{COMPILERS[source.suffix]} -O1 {INCLUDES} -c {source}"
        run(f"{command} -o $$.o && mv $$.o {source.name}.o", WORK)


def libraries(language: str) -> str:
    objects = " ".join(f"../{source.name}.o" for source in RUNTIMES[language])
    if language == "d":
        return objects
    wrapped = re.findall(r"(?m)^(?:COUNTED \(|__wrap_)(\w+)", (SUPPORT / "check.c").read_text())
    return f"{objects} -lgc -Wl," + ",".join(f"--wrap={name}" for name in wrapped)


def write_sources(language: str, programs: list[Program], folder: Path) -> str:
    """Writes two units, and returns the compiler and the files for it."""
    calls = "".join(f'run_program("{p.entry}", &{p.entry});\n' for p in programs)
    units = ["".join(program.units[unit] for program in programs) for unit in range(2)]
    if language == "d":
        (folder / "a.d").write_text(f"import prelude, b;\n{units[0]}void main() {{\n{calls}}}\n")
        (folder / "b.d").write_text(f"import prelude, a;\n{units[1]}")
        return f"gdc a.d b.d {SOURCES}/prelude.d"
    compiler, suffix, prelude = ("gcc", "c", "") if language == "c" else ("g++", "cc", "-cxx")
    head = f'#include "prelude{prelude}.h"\n' + "".join(p.declarations for p in programs)
    (folder / f"a.{suffix}").write_text(f"{head}{units[0]}int main(void) {{\n{calls}}}\n")
    (folder / f"b.{suffix}").write_text(head + units[1])
    vectors = "-mavx2" if "avx2" in Path("/proc/cpuinfo").read_text() else ""
    return f"{compiler} {vectors} a.{suffix} b.{suffix}"


def write_batch(batch: Batch) -> str:
    """Writes the programs, and returns the command that builds them but for its flags."""
    if batch.language == "csmith":
        run(f"{CSMITH} --seed {batch.seeds[0]} -o a.c", batch.folder)
        return "gcc -I/usr/include/csmith a.c"
    programs = [generate(seed, DIALECTS[batch.language], batch.theme) for seed in batch.seeds]
    command = write_sources(batch.language, programs, batch.folder)
    return f"{command} {INCLUDES} {libraries(batch.language)}"
