"""Makes a valid C, C++ or D program from a seed.

A program is a few functions over nodes, arrays and two sizes of struct.  It is valid by
construction: every variable is initialized, every index is in bounds, no address of a local is
stored where it could outlast it, and a block is freed only by the one variable that owns it.
Its result depends on no address, and on no collection.

In a template, $node or any other kind is a variable of that kind, $n a number, $k a digit, $v a
new local name and $g a new global one.  `a|b` is either.  What comes before " @ " in a statement
goes before the function.
"""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from dialects import AGAIN, Dialect

FUNCTIONS = 3
KINDS = ["long", "node", "big", "small", "array"]
THEME_WEIGHT = 200  # Shared by the statements of a theme that is asked for.


@dataclass
class Scope:
    """The variables in sight, by kind."""

    names: dict[str, list[str]] = field(default_factory=lambda: {kind: [] for kind in KINDS})
    depth: int = 0

    def inner(self) -> "Scope":
        return Scope({k: list(v) for k, v in self.names.items()}, self.depth + 1)


@dataclass
class Function:
    name: str
    result: str
    parameters: list[str]


class Generator:
    def __init__(self, seed: int, dialect: Dialect, theme: str | None) -> None:
        self.random = random.Random(seed)
        self.dialect = dialect
        self.prefix = f"p{seed}_"
        self.functions: list[Function] = []
        self.counter = 0
        self.scope = Scope()
        self.lines: list[str] = []
        self.globals: list[str] = []
        # Each program favours some statements, so that the rare ones meet too.
        self.weights = {
            statement: THEME_WEIGHT / len(group) if name == theme else self.weight()
            for name, group in dialect.themes.items()
            for statement in group
        }

    def weight(self) -> float:
        return self.random.choice([0, 1, 1, 4]) + 0.05

    def fresh(self) -> str:
        self.counter += 1
        return f"v{self.counter}"

    def variable(self, kind: str) -> str:
        """A variable of that kind, declared first if there is none."""
        if not self.scope.names[kind]:
            self.declare(kind)
        return self.random.choice(self.scope.names[kind][-3:])

    def number(self) -> str:
        if self.random.random() < 0.3:
            return str(self.random.randrange(100))
        return self.fill(self.random.choice(self.dialect.numbers))

    def alternative(self, choices: re.Match[str]) -> str:
        return self.random.choice(choices[0].strip("`").split("|"))

    def fill(self, template: str) -> str:
        template = re.sub("`(.*?)`", self.alternative, template)
        name = self.fresh()
        makers: dict[str, Callable[[], str]] = {
            "n": self.number,
            "k": lambda: str(self.random.randrange(1, 8)),
            "v": lambda: name,
            "g": lambda: self.prefix + name,
        }
        first, *parts = template.split("$")
        for part in parts:
            key = next(key for key in [*KINDS, *makers] if part.startswith(key))
            first += (self.variable(key) if key in KINDS else makers[key]()) + part[len(key) :]
        return first

    def declare(self, kind: str, value: str | None = None) -> None:
        choices = self.dialect.values[kind]
        is_first = not self.scope.names[kind]
        value = value or self.fill(choices[0] if is_first else self.random.choice(choices))
        name = self.fresh()
        self.lines.append(f"{self.dialect.types[kind]} {name} = {value};")
        self.scope.names[kind].append(name)

    def call(self, function: Function, depth: str = "2", disguise: str = "{}") -> str:
        arguments = [self.variable(kind) for kind in function.parameters]
        return f"{disguise.format(function.name)}({', '.join([depth, *arguments])})"

    def block(self, opening: str, closing: str = "}") -> None:
        self.lines.append(opening)
        outer, self.scope = self.scope, self.scope.inner()
        self.statements(self.random.randint(1, 4))
        self.scope = outer
        self.lines.append(closing)

    def statements(self, count: int) -> None:
        for _ in range(count):
            choice = self.random.random()
            if choice < 0.15:
                self.declare(self.random.choice(KINDS))
            elif choice < 0.3 and self.functions:
                callee = self.random.choice(self.functions)
                self.declare(callee.result, self.call(callee))
            elif choice < 0.45 and self.scope.depth < 2:
                opening, closing = self.random.choice(self.dialect.blocks)
                self.block(self.fill(opening), closing)
            else:
                self.statement()

    def statement(self) -> None:
        template = self.random.choices(list(self.weights), list(self.weights.values()))[0]
        *before, line = self.fill(template).split(" @ ")
        self.globals += before
        self.lines.append(line)

    def recurse(self, function: Function) -> None:
        """Ends with a call of the function itself, which dead code may follow."""
        disguise = self.dialect.disguise if function.name.endswith(AGAIN) else "{}"
        call = self.call(function, "depth - 1", disguise)
        result = self.dialect.types[function.result]
        endings = [f"return {call};", f"{result} last = {call}; if (tracing) mix(1); return last;"]
        self.lines.append(f"if (depth > 0) {{ {self.random.choice(endings)} }}")

    def function(self, index: int) -> tuple[str, str]:
        """Returns the head and the body of a new function."""
        last = index == FUNCTIONS - 1
        kinds = [] if last else self.random.choices(KINDS, k=self.random.randint(0, 3))
        result = "long" if last else self.random.choice(KINDS)
        recursion = self.random.choices([None, "", AGAIN], [15, 3, 2])[0]
        function = Function(f"{self.prefix}f{index}{recursion or ''}", result, kinds)
        self.scope, self.lines, self.globals = Scope(), [], []
        self.scope.names["long"].append("depth_")
        parameters = ["const long depth"]
        for kind in kinds:
            self.scope.names[kind].append(self.fresh())
            parameters.append(f"{self.dialect.types[kind]} v{self.counter}")
        self.lines.append(f"{self.dialect.types['long']} depth_ = opaque(depth);")
        self.statements(self.random.randint(2, 6))
        if recursion is not None:
            self.recurse(function)
        if last:
            for callee in self.functions:
                self.declare(callee.result, self.call(callee))
        for kind in self.random.sample(KINDS, 3) if not last else KINDS:
            for name in self.scope.names[kind][-2:]:
                self.lines.append(self.dialect.digests[kind].format(name))
        self.lines.append(f"return {self.fill(self.random.choice(self.dialect.results[result]))};")
        self.functions.append(function)
        head = f"{self.dialect.types[result]} {function.name}({', '.join(parameters)})"
        return head, "{\n  " + "\n  ".join(self.lines) + "\n}\n"


@dataclass
class Program:
    entry: str
    declarations: str
    units: list[str]  # Its functions, spread over two units.


def generate(seed: int, dialect: Dialect, theme: str | None) -> Program:
    generator = Generator(seed, dialect, theme)
    declarations, units = "", ["", ""]
    for index in range(FUNCTIONS):
        head, body = generator.function(index)
        inlining = generator.random.choice([dialect.no_inlining, dialect.no_inlining, ""])
        unit = int(index < FUNCTIONS - 1 and generator.random.random() < 0.15)
        declarations += f"{head};\n"
        units[unit] += "\n".join([*generator.globals, inlining + head, body])
    return Program(generator.functions[-1].name, declarations, units)
