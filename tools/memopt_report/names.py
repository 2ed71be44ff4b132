"""Making the linker's names readable."""

import re
import shutil
import subprocess

# The innermost list of arguments: a C++ template's, a D template's or a function's.
INNERMOST = re.compile(r"(?<!operator)(?<!operator<)<[^<>()]*>|!?\([^()]*\)")
MOST_CHARACTERS = 100


def demangle(names: set[str]) -> dict[str, str]:
    """Maps C++ and D names to their source form.  A copy goes by the name of its original."""
    readable = {name: name.partition(".")[0] for name in names}
    for prefix, style in (("_Z", "gnu-v3"), ("_D", "dlang")):
        mangled = [name for name in names if name.startswith(prefix) and name.isprintable()]
        if mangled and shutil.which("c++filt"):
            lines = subprocess.run(
                ["c++filt", "--no-recurse-limit", f"--format={style}"],
                input="\n".join(readable[name] for name in mangled),
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            ).stdout.splitlines()
            readable.update(zip(mangled, lines, strict=False))
    return readable


def shorten(name: str) -> str:
    """Leaves out the arguments of a long name, and then its middle."""
    if len(name) <= MOST_CHARACTERS // 2:
        return name
    short, replaced = name, 1
    while replaced:
        short, replaced = INNERMOST.subn("", short)
    short = re.sub(r"\b(\w+)\.\1\b", r"\1", short)  # D names a template and then its member.
    half = MOST_CHARACTERS // 2
    return short if len(short) <= MOST_CHARACTERS else f"{short[:half]}...{short[-half:]}"


def shorten_quoted(text: str) -> str:
    return re.sub(r"'([^']*)'", lambda name: f"'{shorten(name[1])}'", text)
