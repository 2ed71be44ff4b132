"""Compares what memopt has built with what stock GCC has: warnings, tail calls, frames, needs.

The two may inline differently.  So a function is compared with all of stock GCC's copies of it,
and has the benefit of the doubt; one that stock GCC has no copy of is passed over.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import assembly
import needs
from assembly import INDIRECT, Function, Unit, reach, source_name
from dialects import AGAIN
from shell import TOP

FLAGS = f"-Wall -Wextra {assembly.FLAGS}"

# What memopt may add, in bytes.
FRAME_BUDGET = 1024
REENTERED_BUDGET = 64
CHAIN_BUDGET = 2 * FRAME_BUDGET  # And REENTERED_BUDGET for each frame.
SLACK = 128  # For each frame's spills, saved registers and alignment.

Chain = tuple[int, list[str]]  # Its bytes beyond what each frame may gain, and its symbols.
NO_CHAIN: Chain = 0, []

WARNING = re.compile(r"(?m)^(\S+?:\d+|\w+)(?::\d+)?: warning: (.*?)(?: \[(-W[^\]]*)\])?$")
LAMBDA = re.compile(r"__lambda|__dgliteral|Ul\w*E\d*_")
NEW_OR_DELETE = re.compile(r"_Z(nw|na|dl|da)")


def changed_warnings(stock: str, ours: str) -> Iterator[str]:
    """Warnings are the same if their line and their option are."""
    for kind, old, new in ("new", stock, ours), ("lost", ours, stock):
        known = {(place, option or text) for place, text, option in WARNING.findall(old)}
        for place, text, option in sorted(set(WARNING.findall(new))):
            if (place, option or text) not in known:
                yield f"{kind}-warning: {place}: {text} [{option}]"


@cache
def modelled_functions() -> set[str]:
    texts = [path.read_text() for path in TOP.glob("config/*.model")]
    return set(re.findall(r"(?m)^(\w+) \(", "\n".join(texts)))


def is_modelled(symbol: str) -> bool:
    return symbol in modelled_functions() or bool(NEW_OR_DELETE.match(symbol))


def by_source_name(targets: Counter[str]) -> Counter[str]:
    return Counter(map(source_name, targets.elements()))


def callees(function: Function) -> Counter[str]:
    return by_source_name(function.calls + function.jumps)


class Comparison:
    def __init__(self, stock: Unit, ours: Unit) -> None:
        self.stock, self.ours = stock, ours
        self.copies: dict[str, list[str]] = defaultdict(list)
        for symbol in stock:
            self.copies[source_name(symbol)].append(symbol)
        self.gains = {symbol: self.gain(symbol) for symbol in ours}
        self.chains: dict[str, Chain] = {}

    def originals(self, symbol: str) -> list[Function]:
        return [self.stock[copy] for copy in self.copies[source_name(symbol)]]

    def starts_endless_jumps(self, symbol: str) -> bool:
        """Whether jumps lead from it into a circle, or out of sight."""
        return any(
            target in reach(self.stock, target, lambda function: function.jumps)
            if target in self.stock
            else not is_modelled(target)
            for target in reach(self.stock, symbol, lambda function: function.jumps)
        )

    def may_become_call(self, caller: str, callee: str) -> bool:
        if not self.copies[callee]:
            return is_modelled(callee)
        if not any(self.stock[copy].jumps for copy in self.copies[callee]):
            return True
        return not any(
            caller in map(source_name, reach(self.stock, copy)) or self.starts_endless_jumps(copy)
            for copy in self.copies[callee]
        )

    def lost_jumps(self, symbol: str, original: Function) -> set[str]:
        """The functions that it jumps to less often than the original, and calls more often."""
        fewer = by_source_name(original.jumps) - by_source_name(self.ours[symbol].jumps)
        more = by_source_name(self.ours[symbol].calls) - by_source_name(original.calls)
        return set(fewer & more)

    def lost_tail_calls(self) -> Iterator[str]:
        for symbol in self.ours:
            losses = [self.lost_jumps(symbol, original) for original in self.originals(symbol)]
            for callee in sorted(losses[0].intersection(*losses)) if losses else []:
                if not self.may_become_call(source_name(symbol), callee):
                    name = "a pointer" if callee == INDIRECT else callee
                    yield f"lost-tail-call: {symbol} no longer jumps to {name}"

    def inlined_bytes(self, symbol: str, original: Function) -> int:
        """The frames of the callees that only our build may have inlined.

        Such a callee is called less often or, if it calls itself, has left other calls behind.
        """
        before, after = callees(original), callees(self.ours[symbol])
        gone, new = before - after, after.keys() - before.keys()
        for name in before:
            if any(name in callees(it) and new & callees(it).keys() for it in self.originals(name)):
                gone[name] = before[name]
        return sum(
            max((it.frame for it in self.originals(name)), default=0) for name in gone.elements()
        )

    def gain(self, symbol: str) -> int:
        """Is 0 where there is nothing to compare with, or a frame has no fixed size."""
        originals = self.originals(symbol)
        if not originals or not all(original.is_bounded for original in originals):
            return 0
        before = max(it.frame + self.inlined_bytes(symbol, it) for it in originals)
        return self.ours[symbol].frame - before

    def is_reentered(self, symbol: str) -> bool:
        return AGAIN in symbol and not LAMBDA.search(symbol) or symbol in reach(self.ours, symbol)

    def large_frames(self) -> Iterator[str]:
        for symbol, gain in self.gains.items():
            if gain > REENTERED_BUDGET + SLACK and self.is_reentered(symbol):
                yield f"reentered-frame: {symbol} gains {gain} bytes"
            elif gain > FRAME_BUDGET + SLACK:
                yield f"large-frame: {symbol} gains {gain} bytes"

    def worst_chain(self, symbol: str) -> Chain:
        """A jump leaves no frame behind."""
        if symbol not in self.ours:
            return NO_CHAIN
        if symbol not in self.chains:
            self.chains[symbol] = NO_CHAIN  # A cycle ends here.
            function = self.ours[symbol]
            below = [self.worst_chain(callee) for callee in function.calls]
            excess, rest = max([*below, NO_CHAIN])
            called = excess + self.gains[symbol] - REENTERED_BUDGET - SLACK, [symbol, *rest]
            jumped = [self.worst_chain(callee) for callee in function.jumps]
            self.chains[symbol] = max([called, *jumped])
        return self.chains[symbol]

    def long_chains(self) -> Iterator[str]:
        excess, chain = max(map(self.worst_chain, self.ours), default=NO_CHAIN)
        if excess > CHAIN_BUDGET:
            gain = sum(self.gains[symbol] for symbol in chain)
            yield f"long-chain: {' > '.join(chain)} gains {gain} bytes"


def differences(folder: Path, stock: str, ours: str) -> Iterator[str]:
    """Compares two programs that were built with FLAGS, and have their messages in NAME.log."""
    yield from changed_warnings(*((folder / f"{name}.log").read_text() for name in (stock, ours)))
    added = needs.additions(folder / stock, folder / ours)
    yield from (line for line in added if not line.startswith("thread-data"))  # For a collector.
    stock_units, our_units = assembly.read_units(folder, stock), assembly.read_units(folder, ours)
    if not any(stock_units.values()) or stock_units.keys() != our_units.keys():
        yield "unreadable: the assembly or the call graph is missing"
        return
    for name, unit in our_units.items():
        comparison = Comparison(stock_units[name], unit)
        yield from comparison.lost_tail_calls()
        yield from comparison.large_frames()
        yield from comparison.long_chains()
