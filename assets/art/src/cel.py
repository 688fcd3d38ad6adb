"""Cel-shaded, inked parts for figures and portraits, and the split of a drawing into its base and its trim.

A drawing is 100 units square. Whatever it paints in a pure grey is trim, and takes the side's colour in the game.
"""

import re
from collections.abc import Callable, Iterable

from svg import CELL, INK, clipped, define, group, limb, path, place, rect

TRIM, TRIM_MID, TRIM_DARK = "#ffffff", "#cfcfcf", "#8c8c8c"
# Each is a little off grey, so that it keeps its own colour.
PALE, STEEL, GEAR, SLATE, GLASS = "#f3f8ff", "#c8d5e8", "#8c9db9", "#566581", "#141d30"
BRASS, LEATHER, LAMP, ALARM, BONE = "#ffd257", "#a86b3c", "#8ff4ff", "#ff4d55", "#fff1cf"
FAIR, PEACH, OLIVE, TAN, BROWN, DEEP = "#ffdcc0", "#f9c59b", "#e0b07c", "#cf9060", "#ad7047", "#8a5638"
HIDE, CHITIN = "#a9bd86", "#c9a8e0"
EDGE = 1.6
PAINT = re.compile(r'(fill|stroke)="(#[0-9a-f]{6})"')


def is_trim(colour: str) -> bool:
    return colour[1:3] == colour[3:5] == colour[5:7]


def shade(colour: str) -> str:
    """Warm colours darken towards red and cool ones towards blue, which keeps shadows from looking dirty."""
    red, green, blue = bytes.fromhex(colour[1:])
    factors = (0.72,) * 3 if red == green == blue else (0.85, 0.74, 0.72) if red > blue else (0.68, 0.72, 0.81)
    return "#" + bytes(round(value * factor) for value, factor in zip((red, green, blue), factors, strict=True)).hex()


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    ry = ry or rx
    return f"M{x - rx} {y}a{rx} {ry} 0 1 1 {2 * rx} 0a{rx} {ry} 0 1 1 {-2 * rx} 0Z"


def box(x: float, y: float, width: float, height: float, r: float = 2) -> str:
    across, down = width - 2 * r, height - 2 * r
    return f"M{x + r} {y}h{across}q{r} 0 {r} {r}v{down}q0 {r} {-r} {r}h{-across}q{-r} 0 {-r} {-r}v{-down}q0 {-r} {r} {-r}Z"


def part(d: str, colour: str, *details: str, depth: float = 2.6, edge: float = EDGE) -> str:
    """An inked shape lit from the upper right, with the details kept inside it."""
    shadow = path(d, shade(colour), stroke=INK, stroke_width=2 * edge, paint_order="stroke")
    return shadow + clipped(path(d, INK), place(depth * 0.8, -depth, path(d, colour)), *details)


def flat(d: str, colour: str, *details: str, edge: float = EDGE) -> str:
    return part(d, colour, *details, depth=0, edge=edge)


def tube(d: str, colour: str, width: float) -> str:
    return limb(d, colour, width, EDGE)


def repaint(drawing: str, choose: Callable[[str], str]) -> str:
    return PAINT.sub(lambda paint: f'{paint[1]}="{choose(paint[2])}"', drawing)


def outlined(drawing: str, extra: float = 1) -> str:
    """Thicken the ink round the whole drawing, so that the silhouette is bolder than the lines inside it."""
    wider = re.sub(r'stroke-width="([\d.]+)"', lambda width: f'stroke-width="{float(width[1]) + 2 * extra}"', drawing)
    return repaint(wider, lambda _: INK) + drawing


def base(drawing: str) -> str:
    # Dark under the trim: white would show as a fringe along its edges.
    return repaint(drawing, lambda colour: SLATE if is_trim(colour) else colour)


def trim(drawing: str) -> str:
    """The greys of a drawing, less whatever covers them."""
    seen = repaint(drawing, lambda colour: "#ffffff" if is_trim(colour) else "#000000")
    defs, mask = define("mask", seen, maskUnits="userSpaceOnUse", x=-100, y=-100, width=200, height=200)
    greys = repaint(drawing, lambda colour: colour if is_trim(colour) else "none")
    return defs + group(rect(-100, -100, 200, 200, TRIM_MID), greys, mask=mask)


def cell(drawing: str, top: float = 0) -> str:
    """Fit a drawing to a cell, with its origin halfway across and `top` units down."""
    return place(CELL / 2, top * CELL / 100, drawing, scale=CELL / 100)


def layers(drawings: Iterable[str]) -> list[str]:
    """The cells of every drawing's base, then of every drawing's trim."""
    inked = [outlined(drawing) for drawing in drawings]
    return [cell(layer(drawing)) for layer in (base, trim) for drawing in inked]
