"""Helpers that return SVG fragments. Keyword arguments become attributes, with _ for -."""

import math
import zlib

CELL, COLUMNS = 128, 8
INK, WHITE, ORANGE = "#070b14", "#ffffff", "#ff9f43"


def tag(name, body="", **attrs):
    text = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attrs.items())
    return f"<{name}{text}>{body}</{name}>"


def group(*parts, **attrs):
    return tag("g", "".join(parts), **attrs)


def place(x, y, *parts, turn=0, scale=1):
    return group(*parts, transform=f"translate({x} {y}) rotate({turn}) scale({scale})")


def mirrored(*parts):
    """The parts and their reflection in the x axis."""
    return group(*parts) + group(*parts, transform="scale(1 -1)")


def around(count, *parts):
    return "".join(place(0, 0, *parts, turn=360 * i / count) for i in range(count))


def rect(x, y, width, height, fill, r=0, **attrs):
    return tag("rect", x=x, y=y, width=width, height=height, rx=r, fill=fill, **attrs)


def circle(x, y, r, fill, **attrs):
    return tag("circle", cx=x, cy=y, r=r, fill=fill, **attrs)


def ellipse(x, y, rx, ry, fill, **attrs):
    return tag("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, **attrs)


def path(d, fill, **attrs):
    return tag("path", d=d, fill=fill, **attrs)


def line(d, colour, width, cap="round", **attrs):
    return path(d, "none", stroke=colour, stroke_width=width, stroke_linecap=cap, **attrs)


def inked(*parts, width=4):
    return group(*parts, stroke=INK, stroke_width=width * 2, paint_order="stroke")


def limb(d, colour, width, edge=4):
    return line(d, INK, width + 2 * edge) + line(d, colour, width)


def star(radii, fill, **attrs):
    """A polygon with a corner at each of the radii, evenly spaced clockwise from east."""
    step = math.tau / len(radii)
    corners = (f"{r * math.cos(i * step):.1f} {r * math.sin(i * step):.1f}" for i, r in enumerate(radii))
    return path("M" + " ".join(corners) + "Z", fill, **attrs)


def define(kind, body, **attrs):
    """Return a definition, named after its content, and the url() that refers to it."""
    name = f"d{zlib.crc32(tag(kind, body, **attrs).encode()):x}"
    return tag("defs", tag(kind, body, id=name, **attrs)), f"url(#{name})"


def gradient(kind, stops, **attrs):
    """Stops are (offset, colour, opacity)."""
    body = "".join(tag("stop", offset=at, stop_color=colour, stop_opacity=alpha) for at, colour, alpha in stops)
    return define(kind + "Gradient", body, **attrs)


def glow(x, y, rx, ry, colour, strength=1, falloff=((0, 1), (0.3, 0.55), (0.65, 0.14), (1, 0))):
    defs, paint = gradient("radial", [(at, colour, alpha * strength) for at, alpha in falloff])
    return defs + ellipse(x, y, rx, ry, paint)


def clipped(outline, *parts):
    defs, clip = define("clipPath", outline)
    return defs + group(*parts, clip_path=clip)


def document(width, height, *parts):
    body = group(*parts, stroke_linejoin="round")
    return tag("svg", body, xmlns="http://www.w3.org/2000/svg", width=width, height=height)


def sheet(cells):
    rows = math.ceil(len(cells) / COLUMNS)
    frame = rect(0, 0, CELL, CELL, WHITE)
    placed = (place(i % COLUMNS * CELL, i // COLUMNS * CELL, clipped(frame, cell)) for i, cell in enumerate(cells))
    return document(COLUMNS * CELL, rows * CELL, *placed)


def centred(drawing):
    """Make a cell of a drawing whose origin is the cell's centre."""
    return place(CELL // 2, CELL // 2, drawing)
