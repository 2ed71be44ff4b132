"""One build of a package of the corpus, and a run of its tests."""

import json
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

import sources
from corpus_packages import CHECK, PACKAGES
from figures import BENCH
from shell import TOP, attempt, run

WORK = TOP / "build" / "corpus-packages"
COUNTER = WORK / "count.so"
COUNTER_SOURCES = [BENCH / "count.c", BENCH / "count-log.c"]
COMPILERS = {"CC": "gcc", "CXX": "g++", "DC": "gdc"}
VERDICT = re.compile(r"(?m)^(?:PASS|FAIL|XFAIL|XPASS|SKIP|ERROR): .*$")


class Broken(Exception):
    """A build gave nothing to compare."""


@dataclass
class Tests:
    verdicts: list[str]  # Such as "PASS: name".
    allocations: int

    @property
    def passed(self) -> int:
        return sum(verdict.startswith("PASS") for verdict in self.verdicts)


def build_counter() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    run(f"gcc -O2 -shared -fPIC {shlex.join(map(str, COUNTER_SOURCES))} -o count.so", WORK)


def prepare(name: str) -> Path:
    """Makes the tree that each build of the package copies."""
    folder = WORK / name / "source"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    sources.unpack(name, folder)
    run(PACKAGES[name].prepare, folder)
    return folder


@dataclass
class Build:
    name: str
    folder: Path
    flags: list[str]

    @property
    def tree(self) -> Path:
        return self.folder / "tree"

    @property
    def report(self) -> Path:
        return self.folder / "report"

    def write_compilers(self) -> None:
        """Options go in scripts, since libtool and dub drop unknown ones when they link."""
        for compiler in COMPILERS.values():
            script = self.folder / compiler
            script.write_text(f'#!/bin/sh\nexec {compiler} "$@" {shlex.join(self.flags)}\n')
            script.chmod(0o755)

    def step(self, title: str, script: str, more: dict[str, str] | None = None) -> tuple[int, str]:
        """Runs a script in the tree and logs it.  Returns its status and its output."""
        settings = {
            **{variable: str(self.folder / name) for variable, name in COMPILERS.items()},
            **dict.fromkeys(["CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS"], ""),
            "HOME": str(self.folder),
            **(more or {}),
        }
        outcome = attempt(script, self.tree, settings, patience=1200)
        output = outcome.output.decode(errors="replace")
        (self.folder / f"{title}.log").write_text(output + outcome.errors)
        return outcome.status, output

    def must(self, title: str, script: str) -> None:
        if self.step(title, script)[0]:
            raise Broken(f"it does not {title}; see {self.folder / title}.log")

    def compile(self, source: Path) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(source, self.tree, symlinks=True)
        self.write_compilers()
        self.must("configure", PACKAGES[self.name].configure)
        # The trial programs of a configuration prove nothing about the build.
        shutil.rmtree(self.report, ignore_errors=True)
        self.must("build", PACKAGES[self.name].build)

    def test(self) -> Tests:
        counts = self.folder / "counts"
        counts.write_text("")
        counting = {
            "LD_PRELOAD": str(COUNTER),
            "COUNT_FOLDER": f"{self.tree}/",
            "COUNT_LOG": str(counts),
        }
        _, output = self.step("test", f"{CHECK}\n{PACKAGES[self.name].test}", counting)
        allocations = re.findall(r"allocations=(\d+)", counts.read_text(errors="replace"))
        tests = Tests(VERDICT.findall(output), sum(map(int, allocations)))
        if not tests.passed or not allocations:
            raise Broken(f"no test passed, or no program of it ran; see {self.folder}/test.log")
        return tests

    def rewrites(self) -> int:
        """How many places memopt changed.  It must have run, in the links too under -flto."""
        files = list(self.report.glob("*.jsonl"))
        early = [file for file in files if ".early-" in file.name]
        if len(files) == len(early) or bool(early) != ("-flto" in self.flags):
            raise Broken(f"memopt took no part in the build; see {self.report}")
        records = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
        done = [record for record in records if record.get("transformation")]
        return len({(each.get("file"), each.get("line"), each.get("column")) for each in done})
