"""Marks on the floor, drawn about the origin. They are see-through and have no outline or shadow, unlike cover."""

import random

from materials import blob, chamfered, leaf, lettering, ring, shard
from svg import INK, WHITE, around, circle, ellipse, glow, group, line, path, place, rect, star


def stencil(text, colour):
    return group(lettering(text, colour), line("M-34 34H34", colour, 4, "butt", stroke_dasharray="20 4"), opacity=0.24)


def chevrons(colour, turn=0):
    marks = (path(f"M{x} -26h16l22 26l-22 26h-16l22 -26Z", colour) for x in (-34, -4))
    return group(place(0, 0, *marks, turn=turn), opacity=0.17)


def bay_corners(colour):
    return group(around(4, line("M-40 -18V-40H-18", colour, 8, "butt")), opacity=0.18)


def roundel(colour):
    return group(ring(0, 0, 38, colour, 6), place(0, 0, star((28, 11) * 5, colour), turn=-90), opacity=0.17)


def trefoil(colour):
    blades = around(3, path("M-6 -11L-19 -33A38 38 0 0 1 19 -33L6 -11Z", colour))
    return group(blades, circle(0, 0, 7, colour), opacity=0.17)


def stain(colour, seed, opacity=0.3):
    spots = blob(-6, -4, 40, colour, seed) + blob(34, 30, 13, colour, seed + 1) + circle(-34, 38, 5, colour)
    return group(spots, opacity=opacity) + line("M-24 -8Q-20 -20 -6 -20", WHITE, 4, opacity=0.09)


def scorch(seed):
    rng = random.Random(seed)
    rays = [rng.uniform(36, 58) if i % 2 else rng.uniform(18, 26) for i in range(22)]
    return glow(0, 0, 60, 60, INK, 0.5) + star(rays, INK, opacity=0.2)


def cable(colour, turn=0):
    d = "M-46 34C-20 44 -34 -6 -6 -20S34 -6 16 10S-8 -22 42 -36"
    plugs = rect(-54, 27, 14, 12, colour, 2) + rect(38, -43, 14, 12, colour, 2)
    return group(place(0, 0, line(d, INK, 9, opacity=0.6), line(d, colour, 5), plugs, turn=turn), opacity=0.36)


def drain():
    bars = "".join(rect(-half, y, half * 2, 5, INK, 2) for y, half in ((-17, 12), (-8, 19), (2, 19), (12, 12)))
    return circle(0, 0, 30, INK, opacity=0.14) + ring(0, 0, 30, WHITE, 4, opacity=0.1) + group(bars, opacity=0.4)


def hatch(colour):
    rim = chamfered(-40, -40, 80, 80, 16, "none", stroke=INK, stroke_width=4, opacity=0.35)
    fittings = rect(-44, -20, 12, 12, colour) + rect(-44, 8, 12, 12, colour) + rect(20, -12, 8, 24, colour, 3)
    return chamfered(-40, -40, 80, 80, 16, WHITE, opacity=0.03) + rim + group(fittings, opacity=0.25)


def papers(colour):
    page = rect(-14, -18, 28, 36, colour) + line("M-8 -9H8M-8 0H8M-8 9H2", INK, 3, "butt", opacity=0.6)
    return group(*(place(x, y, page, turn=turn) for x, y, turn in ((-20, -14, -20), (-2, -4, 14), (28, 26, 60))), opacity=0.2)


def footprints(colour):
    sole = rect(-6, -14, 13, 18, colour, 5) + rect(-5, 7, 11, 8, colour, 3)
    return group(place(0, 0, *(place(x, y, sole) for x, y in ((-12, 34), (12, 2), (-12, -32))), turn=35), opacity=0.2)


def skids():
    tracks = "M-48 30Q0 24 26 -44M-34 50Q24 42 50 -26"
    return line(tracks, INK, 12, "butt", stroke_dasharray="9 3", opacity=0.22)


def cracks():
    d = "M-50 -34L-28 -28L-22 -10L-4 -8L2 10L22 14L28 32L50 40M-4 -8L8 -20L22 -22"
    return place(2, 3, line(d, WHITE, 3, opacity=0.08)) + line(d, INK, 4, opacity=0.45)


def litter(piece, count, seed, opacity):
    """`piece` takes an index and draws one thing to be strewn."""
    rng = random.Random(seed)
    things = (
        place(0, 0, place(12 + 30 * i / count, 0, piece(i), turn=rng.randrange(360)), turn=137 * i + seed * 40)
        for i in range(count)
    )
    return group(*things, opacity=opacity)


def scrap(colour, seed):
    return litter(lambda i: shard(0, 0, 13 - i, colour, seed + i), 7, seed, 0.28)


def casings(seed):
    return litter(lambda i: rect(-8, -3, 16, 6, "#e0b055", 2), 7, seed, 0.38)


def leaves(colours, seed):
    return litter(lambda i: leaf(-12, 0, 0, 26, colours[i % len(colours)]), 7, seed, 0.4)


def moss(colour, seed):
    tufts = (blob(x, y, r, colour, seed + r) for x, y, r in ((-12, 6, 36), (24, -18, 22), (30, 32, 12)))
    flowers = (ellipse(x, y, 3.5, 3.5, "#e6efc0") for x, y in ((-20, 0), (2, 16), (22, -20)))
    return group(*tufts, opacity=0.25) + group(*flowers, opacity=0.35)
