"""The list of other people's tests that may fail with memopt only, or are not run."""

from pathlib import Path

KNOWN = Path(__file__).with_name("torture-known.txt")


def known_reason(check: str) -> str | None:
    for line in KNOWN.read_text().splitlines():
        test, _, reason = line.partition(" ")
        if test and test != "#" and check.split()[0] == test:
            return reason.strip()
    return None


def is_skipped(test: str) -> bool:
    return (known_reason(test) or "").startswith("skipped:")
