"""Runs other people's tests with memopt.  What fails is run again without it."""

import argparse
import os
import re
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import sources
from shell import TOP, attempt, fail, print_table, run

WORK = TOP / "build" / "torture"
TESTSUITE = WORK / "gcc" / "testsuite"
KNOWN = Path(__file__).with_name("torture-known.txt")
BATCH = 80

# Folder: DejaGnu's tool, the driver, and the suffixes of the tests.
GCC_SUITES = {
    "gcc.c-torture/execute": ("gcc", "execute.exp", {".c"}),
    "gcc.dg/torture": ("gcc", "dg-torture.exp", {".c"}),
    "g++.dg/torture": ("g++", "dg-torture.exp", {".C"}),
    "gdc.dg": ("gdc", "dg.exp", {".d"}),
    "gdc.test/runnable": ("gdc", "runnable.exp", {".d"}),
}
PHOBOS_MODULES = """base64 bigint complex container/binaryheap container/dlist
    container/rbtree container/slist csv demangle getopt json net/isemail outbuffer
    path signals sumtype uri uuid xml zip zlib""".split()
SUITES = [*GCC_SUITES, "phobos", "boehm"]

# A job takes the compiler's flags and returns, for each check, whether it passed.
Verdicts = dict[str, bool]
Job = Callable[[str], Verdicts]


def unpack_gcc_tests() -> None:
    if TESTSUITE.exists():
        return
    tarballs = sorted(Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz"))
    if not tarballs:
        fail("the package gcc-12-source is missing; 'make setup-all' installs it")
    parts = ["lib", "config", "c-c++-common", "gcc.c-torture", "gcc.dg", "g++.dg", "gdc.*"]
    patterns = " ".join(f"'*/gcc/testsuite/{part}'" for part in parts)
    WORK.mkdir(parents=True, exist_ok=True)
    run(f"tar xf {tarballs[0]} --strip-components=1 --wildcards {patterns}", WORK)
    # Some D tests ask for every combination of their flags; one is enough.
    with (TESTSUITE / "lib" / "gdc-utils.exp").open("a") as library:
        library.write("proc gdc-permute-options {options} {return {{}}}\n")


def fresh_folder(name: str) -> Path:
    folder = WORK / "runs" / re.sub(r"[^\w.+-]", "_", name)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def run_dejagnu(suite: str, files: list[str], level: str, flags: str) -> Verdicts:
    tool, driver, _ = GCC_SUITES[suite]
    folder = fresh_folder(f"{suite} {files[0]} {level} {bool(flags)}")
    triplet = run("gcc -dumpmachine", TOP).output.decode().strip().replace("-", "-pc-", 1)
    settings = {
        "rootme": ".", "tmpdir": folder, "srcdir": TESTSUITE, "HOSTCC": "gcc",
        "GCC_UNDER_TEST": "gcc", "GXX_UNDER_TEST": "g++", "GDC_UNDER_TEST": "gdc",
        "TORTURE_OPTIONS": f"{{{level}}}", "DEFAULT_DFLAGS": "",
        "TOOL_OPTIONS": f"{flags} {level if tool == 'gdc' else ''}",
        **dict.fromkeys(["CFLAGS", "CXXFLAGS", "GDCFLAGS", "HOSTCFLAGS"], ""),
        **dict.fromkeys(["target_triplet", "host_triplet", "build_triplet"], triplet),
    }  # fmt: skip
    (folder / "site.exp").write_text("".join(f"set {k} {{{v}}}\n" for k, v in settings.items()))
    names = " ".join(files)
    attempt(f"runtest --tool {tool} '{driver}={names}'", folder, {"DEJAGNU": os.devnull})
    summary = (folder / f"{tool}.sum").read_text(errors="replace")
    if "Summary ===" not in summary:
        fail(f"DejaGnu did not finish in {folder}")
    verdicts: Verdicts = {}
    for verdict, name in re.findall(r"(?m)^(PASS|XFAIL|XPASS|FAIL|UNRESOLVED): (.*)$", summary):
        verdicts[name] = verdicts.get(name, True) and verdict not in ("FAIL", "UNRESOLVED")
    return verdicts


def run_phobos(module: str, level: str, flags: str) -> Verdicts:
    folder = fresh_folder(f"phobos {module} {level} {bool(flags)}")
    source = f"$(gdc -print-file-name=include/d)/std/{module}.d"
    options = "-funittest -fmain -fversion=StdUnittest -fpreview=dip1000 -fall-instantiations"
    outcome = attempt(f"gdc {level} {flags} {options} {source} -o test; ./test", folder)
    (folder / "log").write_text(outcome.errors)
    return {f"std/{module}.d {level}": outcome.status == 0}


def run_boehm(level: str, flags: str) -> Verdicts:
    folder = fresh_folder(f"boehm {level} {bool(flags)}")
    sources.unpack("libgc", folder)
    run(
        f"""cmake -B out -Dbuild_tests=ON -Denable_cplusplus=ON -DCMAKE_BUILD_TYPE=None \
              -DCMAKE_C_FLAGS='{level} {flags}' -DCMAKE_CXX_FLAGS='{level} {flags}' .
            make -C out""",
        folder,
    )
    log = attempt("ctest --timeout 300", folder / "out").output.decode(errors="replace")
    found = re.findall(r"Test +#\d+: (\S+) \.+ *(\S+)", log)
    return {f"boehm/{name} {level}": verdict == "Passed" for name, verdict in found}


def jobs_of(suite: str, level: str, every: int, only: str) -> list[Job]:
    if suite == "boehm":
        return [partial(run_boehm, level)]
    if suite == "phobos":
        modules = [module for module in PHOBOS_MODULES if re.search(only, module)]
        return [partial(run_phobos, module, level) for module in modules[::every]]
    unpack_gcc_tests()
    tests = sorted((TESTSUITE / suite).iterdir())
    files = [t.name for t in tests if t.suffix in GCC_SUITES[suite][2] and re.search(only, t.name)]
    files = [name for name in files if not is_skipped(f"{suite}/{name}")][::every]
    return [
        partial(run_dejagnu, suite, files[first : first + BATCH], level)
        for first in range(0, len(files), BATCH)
    ]


def narrowed(job: Job, checks: list[str]) -> Job:
    """The part of the job that has those checks."""
    if not isinstance(job, partial) or job.func is not run_dejagnu:
        return job
    suite, files, level = job.args
    named = [name for name in files if any(f"/{name}" in check for check in checks)]
    return partial(run_dejagnu, suite, named or files, level)


def judge(job: Job, flags: str) -> tuple[int, int, list[str]]:
    """Returns how many checks pass, how many fail either way, and those that are new failures."""
    ours = job(flags)
    failed = [name for name, passed in ours.items() if not passed]
    stock = narrowed(job, failed)("") if failed else {}
    new = [name for name in failed if stock.get(name, True)]
    return len(ours) - len(failed), len(failed) - len(new), new


def known_reason(check: str) -> str | None:
    for line in KNOWN.read_text().splitlines():
        test, _, reason = line.partition(" ")
        if test and test != "#" and check.split()[0] == test:
            return reason.strip()
    return None


def is_skipped(test: str) -> bool:
    return (known_reason(test) or "").startswith("skipped:")


def run_suite(suite: str, level: str, every: int, options: argparse.Namespace) -> list[int]:
    flags = f"-fplugin={options.plugin.resolve()} -fchecking"
    jobs = jobs_of(suite, level, every, options.only)
    totals = [0, 0, 0, 0]
    with ThreadPoolExecutor(options.jobs) as pool:
        for done, (passed, old, new) in enumerate(pool.map(partial(judge, flags=flags), jobs), 1):
            known = [check for check in new if known_reason(check)]
            for check in new:
                print(f"  {known_reason(check) or 'NEW FAILURE'}: {check}")
            counts = [passed, old, len(known), len(new) - len(known)]
            totals = [a + b for a, b in zip(totals, counts, strict=True)]
            print(f"{suite} {level}: {done} of {len(jobs)}, {totals[0]} passed", flush=True)
    if jobs and not totals[0] + totals[2] + totals[3]:
        fail(f"no check of {suite} ran; see {WORK / 'runs'}")
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin", type=Path)
    parser.add_argument("suites", nargs="*", help=", ".join(SUITES))
    parser.add_argument("--only", default="", help="a pattern for the names of the tests")
    parser.add_argument("--sample", type=int, default=20, help="1 in N at other levels; 0 for none")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_intermixed_args()
    for suite in set(options.suites) - set(SUITES):
        fail(f"there is no suite {suite}; there are {', '.join(SUITES)}")
    rows = [["Suite", "Level", "Pass", "Fail in stock too", "Known", "New failures"]]
    for suite in options.suites or SUITES:
        sampled = ["-O3", "-Os", "-O2 -flto"] if options.sample and suite in GCC_SUITES else []
        for level in ["-O2", *sampled]:
            totals = run_suite(suite, level, options.sample if level in sampled else 1, options)
            rows.append([suite, level, *map(str, totals)])
    print_table(rows)
    if any(row[-1] != "0" for row in rows[1:]):
        fail("there are new failures")


if __name__ == "__main__":
    main()
