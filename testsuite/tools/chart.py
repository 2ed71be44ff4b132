"""A bar chart of the kernels' speed against stock GCC, as SVG."""

import math
from html import escape

from kernels import Kernel

COLOURS = {"memopt": "#1f6fb2", "peer": "#d9822b", "by hand": "#9aa3ab"}
LEFT, TOP, BAR, GAP, DOUBLING = 130, 56, 11, 12, 72
LEAST = 0.5


def x_of(speedup: float) -> float:
    """The scale is logarithmic, so that halving and doubling are as long."""
    return LEFT + DOUBLING * math.log2(max(speedup, LEAST) / LEAST)


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def box(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{BAR - 1}" fill="{colour}"/>'


def bars(kernel: Kernel, y: float) -> list[str]:
    parts = [text(LEFT - 8, y + 2 * BAR, kernel.name, "end")]
    for row, (way, colour) in enumerate(COLOURS.items()):
        speedup = kernel.speedup("stock", way)
        start, end = sorted([x_of(1), x_of(speedup)])
        parts.append(box(start, y + row * BAR, max(end - start, 1), colour))
        parts.append(text(end + 4, y + row * BAR + BAR - 2, f"{speedup:.1f}"))
    return parts


def draw(kernels: list[Kernel]) -> str:
    step = len(COLOURS) * BAR + GAP
    bottom = TOP + step * len(kernels)
    most = max(kernel.speedup("stock", way) for kernel in kernels for way in COLOURS)
    parts = [text(10, 18, "Speed against stock GCC")]
    for place, (way, colour) in enumerate(COLOURS.items(), 2):
        parts += [box(place * 100, 9, BAR, colour), text(place * 100 + 16, 18, way)]
    for power in range(-1, int(math.log2(max(most, 1))) + 1):
        x = x_of(2.0**power)
        parts.append(f'<path d="M{x:.0f} {TOP - 6}V{bottom}" stroke="#ddd"/>')
        parts.append(text(x, TOP - 12, f"{2.0**power:g}x", "middle"))
    for row, kernel in enumerate(kernels):
        parts += bars(kernel, TOP + row * step)
    size = f'width="{max(x_of(most) + 50, 520):.0f}" height="{bottom}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">\n'
        f'<rect {size} fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
