"""Debian's source packages, fetched when they are first needed."""

import re
import sys
from pathlib import Path

from shell import TOP, attempt, fail, run

STORE = TOP / "build" / "sources"


def write_source_lists(folder: Path) -> None:
    """Makes a private list of source archives from the system's list of binary ones."""
    apt = Path("/etc/apt")
    for original in [apt / "sources.list", *apt.glob("sources.list.d/*")]:
        if original.is_file():
            text = re.sub(r"(?m)^(Types: )?deb(?=\s)", r"\1deb-src", original.read_text())
            (folder / original.name).write_text(text)


def tarball(package: str) -> Path:
    pattern = f"{package}_*.orig.tar.?z"
    if not any(STORE.glob(pattern)):
        for name in ("parts", "lists/partial"):
            (STORE / name).mkdir(parents=True, exist_ok=True)
        write_source_lists(STORE / "parts")
        apt = (
            "apt-get -o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts=$PWD/parts"
            " -o Dir::State::lists=$PWD/lists -o Dir::Cache=$PWD"
        )
        fetched = attempt(f"{apt} update || :; {apt} source --download-only {package}", STORE)
        if not any(STORE.glob(pattern)):
            fail(f"cannot fetch the source of {package}:\n{fetched.errors}")
    return min(STORE.glob(pattern))


def unpack(package: str, folder: Path) -> None:
    run(f"tar xf '{tarball(package)}' --strip-components=1", folder)


if __name__ == "__main__":
    unpack(sys.argv[1], Path(sys.argv[2]))
