"""The flags and routes of the matrix, and sets of cases that have each pair of them."""

import random
from collections.abc import Iterator
from itertools import combinations, product

Case = dict[str, str]  # A choice on each axis.
Pair = tuple[tuple[str, str], tuple[str, str]]

DEBIAN = "-D_FORTIFY_SOURCE=2 -fstack-protector-strong -Wl,-z,relro"
FEDORA = (
    "-D_FORTIFY_SOURCE=3 -D_GLIBCXX_ASSERTIONS -fstack-protector-strong -fstack-clash-protection"
    " -fcf-protection -fno-omit-frame-pointer -fno-plt -Wl,-z,now,--as-needed"
)
LATE_WARNINGS = (
    "-Wall -Wextra -Wnull-dereference -Warray-bounds=2 -Wstrict-overflow=2 -Winline"
    " -Wstack-protector -Wsuggest-attribute=pure -Wsuggest-attribute=malloc"
)
AXES = {
    "level": {"O1": "-O1", "O2": "-O2", "O2g": "-O2 -g", "O3": "-O3", "Os": "-Os"},
    "warnings": {
        "default": "",
        "errors": "-Wall -Wextra -Werror",
        "late": LATE_WARNINGS,
        "frames": "-Wframe-larger-than=600 -Wstack-usage=2000",
    },
    "hardening": {
        "soft": "",
        "debian": DEBIAN,
        "fedora": FEDORA,
        "zeroed": "-ftrivial-auto-var-init=zero -fzero-call-used-regs=used",
    },
    "sanitizer": {
        "unwatched": "",
        "undefined": "-fsanitize=undefined",
        "address": "-fsanitize=address",
        "thread": "-fsanitize=thread",
    },
    "code": {"pie": "", "pic": "-fPIC", "fixed": "-fno-pie -no-pie", "static": "-static"},
    "exceptions": {
        "usual": "",
        "exceptions": "-fexceptions",
        "traps": "-fexceptions -fnon-call-exceptions",
    },
    "profile": {
        "unprofiled": "",
        "generate": "-fprofile-generate",
        "use": "-fprofile-use",
        "coverage": "--coverage",
    },
    "lto": {
        "separate": "",
        "lto": "-flto=2",
        "fat": "-flto=2 -ffat-lto-objects",
        "mixed": "-flto=2",
        "partitions": "-flto=2 -flto-partition=max",
    },
    "linker": {"bfd": "", "gold": "-fuse-ld=gold", "lld": "-fuse-ld=lld"},
    "route": {
        **dict.fromkeys(["direct", "precompiled", "preprocessed", "partial", "library"], ""),
        "temporaries": "-save-temps",
    },
}
# What GCC itself cannot do.
IMPOSSIBLE = [
    *product(["static"], ["address", "thread", "partial", "library"]),
    *product(["lld"], ["lto", "mixed", "partitions"]),
    *product(["library"], ["pie", "fixed"]),
]
TRIES = 200


def flags_of(case: Case) -> str:
    return " ".join(AXES[axis][choice] for axis, choice in case.items())


def pairs_of(case: Case) -> set[Pair]:
    return set(combinations(sorted(case.items()), 2))


def is_possible(choices: set[str]) -> bool:
    return not any({first, second} <= choices for first, second in IMPOSSIBLE)


def cover_pairs(chance: random.Random) -> Iterator[Case]:
    """Takes, again and again, the best of some random cases that have a pair which is missing."""
    items = sorted((axis, choice) for axis, choices in AXES.items() for choice in choices)
    missing = {
        (a, b) for a, b in combinations(items, 2) if a[0] != b[0] and is_possible({a[1], b[1]})
    }
    while missing:
        cases = [
            {axis: chance.choice(list(choices)) for axis, choices in AXES.items()}
            | dict(min(missing))
            for _ in range(TRIES)
        ]
        possible = [case for case in cases if is_possible(set(case.values()))]
        best = max(possible, key=lambda case: len(pairs_of(case) & missing))
        missing -= pairs_of(best)
        yield best
