"""Colour mixing, and the small marks that several themes share."""

import math
import random
from collections.abc import Iterable

from svg import INK, WHITE, circle, line, path, place, rect

# Strokes in a box of 20 by 36, so that no font has to be installed.
GLYPHS = {
    "0": "M0 0H20V36H0Z",
    "2": "M0 0H20V18H0V36H20",
    "3": "M0 0H20V36H0M6 18H20",
    "4": "M0 0V22H20M20 0V36",
    "7": "M0 0H20V12L10 22V36",
    "A": "M0 36V8L8 0H20V36M0 22H20",
    "C": "M20 0H0V36H20",
}


def mix(a: str, b: str, share: float) -> str:
    """Colour a, moved a share of the way to colour b."""
    channels = zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=True)
    return "#" + bytes(round(x + (y - x) * share) for x, y in channels).hex()


def lighter(colour: str, share: float) -> str:
    return mix(colour, WHITE, share)


def darker(colour: str, share: float) -> str:
    return mix(colour, INK, share)


def polygon(points: Iterable[tuple[float, float]], fill: str, **attrs: object) -> str:
    return path("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z", fill, **attrs)


def chamfered(x: float, y: float, width: float, height: float, cut: float, fill: str, **attrs: object) -> str:
    across, down = width - 2 * cut, height - 2 * cut
    d = f"M{x + cut} {y}h{across}l{cut} {cut}v{down}l{-cut} {cut}h{-across}l{-cut} {-cut}v{-down}Z"
    return path(d, fill, **attrs)


def ring(x: float, y: float, r: float, colour: str, width: float, **attrs: object) -> str:
    return circle(x, y, r, "none", stroke=colour, stroke_width=width, **attrs)


def lumps(x: float, y: float, r: float, seed: float, count: int) -> list[tuple[float, float]]:
    rng = random.Random(seed)
    reaches = ((r * rng.uniform(0.6, 1.15), math.tau * i / count) for i in range(count))
    return [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for reach, angle in reaches]


def shard(x: float, y: float, r: float, fill: str, seed: float, **attrs: object) -> str:
    """An angular patch: flaked paint, a scrap of plate."""
    return polygon(lumps(x, y, r, seed, 9), fill, **attrs)


def blob(x: float, y: float, r: float, fill: str, seed: float, **attrs: object) -> str:
    """A rounded patch: a puddle, moss."""
    points = lumps(x, y, r, seed, 11)
    middles = [f"{(ax + bx) / 2:.1f} {(ay + by) / 2:.1f}" for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True)]
    curves = "".join(f"Q{px:.1f} {py:.1f} {middle}" for (px, py), middle in zip(points, middles, strict=True))
    return path(f"M{middles[-1]}{curves}Z", fill, **attrs)


def rivets(xs: Iterable[float], ys: Iterable[float], colour: str, size: float = 4) -> str:
    return "".join(rect(x, y, size, size, colour, size / 4) for x in xs for y in ys)


def slots(x: float, ys: Iterable[float], width: float, dark: str, light: str, height: float = 8) -> str:
    """Openings whose lower lips catch the light."""
    return "".join(rect(x, y, width, height, dark, 2) + rect(x, y + height, width, 4, light) for y in ys)


def stripes(colour: str) -> str:
    """Hazard stripes over a whole cell. They repeat in 32 units, so they meet those of the next cell."""
    slants = "".join(path(f"M{x} 0h16l-128 128h-16Z", colour) for x in range(0, 257, 32))
    return rect(0, 0, 128, 128, "#16151a") + slants


def lettering(text: str, colour: str) -> str:
    """Centred on the origin."""
    left = 6 - 16 * len(text)
    return "".join(place(left + 32 * i, -18, line(GLYPHS[glyph], colour, 7, "square")) for i, glyph in enumerate(text))


def leaf(x: float, y: float, turn: float, length: float, colour: str) -> str:
    """Grows from (x, y); one half is lit."""
    blade = path("M0 0Q8 -15 30 0Q8 15 0 0Z", darker(colour, 0.22)) + path("M0 0Q8 -15 30 0Z", colour)
    return place(x, y, blade, turn=turn, scale=length / 30)


def box(top: str, face: str) -> str:
    """A waist-high box with its shadow. The lid spans (20, 20) to (108, 88), and the front y 92 to 116."""
    out = path("M20 28H116L128 40V128H28L16 116Z", INK, opacity=0.5) + rect(12, 12, 104, 108, INK, 8)
    return out + rect(16, 80, 96, 36, face, 4) + rect(16, 16, 96, 76, lighter(top, 0.35), 4) + rect(20, 20, 88, 68, top, 2)
