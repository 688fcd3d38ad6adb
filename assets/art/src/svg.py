"""Helpers that return SVG fragments. Keyword arguments become attributes, with _ for -."""

import math
import zlib
from collections.abc import Iterable, Sequence

CELL, COLUMNS = 128, 8
INK, WHITE, ORANGE = "#070b14", "#ffffff", "#ff9f43"
# How a glow fades, as pairs of (offset, opacity).
Falloff = Sequence[tuple[float, float]]
SOFT: Falloff = ((0, 1), (0.3, 0.55), (0.65, 0.14), (1, 0))


def tag(name: str, body: str = "", /, **attrs: object) -> str:
    text = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attrs.items())
    return f"<{name}{text}>{body}</{name}>"


def group(*parts: str, **attrs: object) -> str:
    return tag("g", "".join(parts), **attrs)


def place(x: float, y: float, *parts: str, turn: float = 0, scale: float = 1) -> str:
    return group(*parts, transform=f"translate({x} {y}) rotate({turn}) scale({scale})")


def mirrored(*parts: str) -> str:
    """The parts and their reflection in the x axis."""
    return group(*parts) + group(*parts, transform="scale(1 -1)")


def around(count: int, *parts: str) -> str:
    return "".join(place(0, 0, *parts, turn=360 * i / count) for i in range(count))


def rect(x: float, y: float, width: float, height: float, fill: str, r: float = 0, **attrs: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=r, fill=fill, **attrs)


def circle(x: float, y: float, r: float, fill: str, **attrs: object) -> str:
    return tag("circle", cx=x, cy=y, r=r, fill=fill, **attrs)


def ellipse(x: float, y: float, rx: float, ry: float, fill: str, **attrs: object) -> str:
    return tag("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, **attrs)


def path(d: str, fill: str, **attrs: object) -> str:
    return tag("path", d=d, fill=fill, **attrs)


def line(d: str, colour: str, width: float, cap: str = "round", **attrs: object) -> str:
    return path(d, "none", stroke=colour, stroke_width=width, stroke_linecap=cap, **attrs)


def inked(*parts: str, width: float = 4) -> str:
    return group(*parts, stroke=INK, stroke_width=width * 2, paint_order="stroke")


def limb(d: str, colour: str, width: float, edge: float = 4) -> str:
    return line(d, INK, width + 2 * edge) + line(d, colour, width)


def star(radii: Sequence[float], fill: str, **attrs: object) -> str:
    """A polygon with a corner at each of the radii, evenly spaced clockwise from east."""
    step = math.tau / len(radii)
    corners = (f"{r * math.cos(i * step):.1f} {r * math.sin(i * step):.1f}" for i, r in enumerate(radii))
    return path("M" + " ".join(corners) + "Z", fill, **attrs)


def define(kind: str, body: str, **attrs: object) -> tuple[str, str]:
    """Return a definition, named after its content, and the url() that refers to it."""
    name = f"d{zlib.crc32(tag(kind, body, **attrs).encode()):x}"
    return tag("defs", tag(kind, body, id=name, **attrs)), f"url(#{name})"


def gradient(kind: str, stops: Iterable[tuple[float, str, float]], **attrs: object) -> tuple[str, str]:
    """Stops are (offset, colour, opacity)."""
    body = "".join(tag("stop", offset=at, stop_color=colour, stop_opacity=alpha) for at, colour, alpha in stops)
    return define(kind + "Gradient", body, **attrs)


def glow(x: float, y: float, rx: float, ry: float, colour: str, strength: float = 1, falloff: Falloff = SOFT) -> str:
    defs, paint = gradient("radial", [(at, colour, alpha * strength) for at, alpha in falloff])
    return defs + ellipse(x, y, rx, ry, paint)


def clipped(outline: str, *parts: str) -> str:
    defs, clip = define("clipPath", outline)
    return defs + group(*parts, clip_path=clip)


def document(width: float, height: float, *parts: str) -> str:
    body = group(*parts, stroke_linejoin="round")
    return tag("svg", body, xmlns="http://www.w3.org/2000/svg", width=width, height=height)


def sheet(cells: Sequence[str]) -> str:
    rows = math.ceil(len(cells) / COLUMNS)
    frame = rect(0, 0, CELL, CELL, WHITE)
    placed = (place(i % COLUMNS * CELL, i // COLUMNS * CELL, clipped(frame, cell)) for i, cell in enumerate(cells))
    return document(COLUMNS * CELL, rows * CELL, *placed)


def centred(drawing: str) -> str:
    """Make a cell of a drawing whose origin is the cell's centre."""
    return place(CELL // 2, CELL // 2, drawing)
