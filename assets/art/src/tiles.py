"""The tile sheet. Straight edges lie on multiples of 4, so they stay crisp in 32 px cells."""

import random

from svg import INK, WHITE, circle, clipped, glow, group, line, path, place, rect, star

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
# Plate, seam, highlight, groove.
LIT = ("#2a3a54", "#1a2538", "#334562", "#24324a")
UNLIT = ("#172032", "#0c121e", "#1d283d", "#131b2b")
WALL, WALL_RIM, WALL_SIDE, WALL_GROOVE, WALL_FACE = "#62789b", "#bdd3ee", "#93abce", "#53678a", "#364665"
LAMP = "#8fe6ff"
FACE_TOP = 96


def floor(variant, palette=LIT):
    plate, seam, light, groove = palette
    out = rect(0, 0, 128, 128, seam) + path("M8 4H124L128 8V124L124 128H8L4 124V8Z", plate)
    out += rect(8, 4, 116, 4, light)
    if variant in (0, 1):
        out += "".join(rect(x, y, 4, 4, light) for x in (16, 112) for y in (20, 112))
    if variant == 1:
        out += line("M4 82H48L80 50H128", groove, 4, "butt") + line("M4 86H50L82 54H128", light, 2, "butt")
    if variant == 2:
        out += line("M38 26H94L106 38V94L94 106H38L26 94V38Z", groove, 4) + rect(56, 88, 20, 4, light)
    if variant == 3:
        out += rect(28, 32, 76, 68, groove, 6)
        out += "".join(rect(36, y, 60, 8, seam, 2) + rect(36, y + 8, 60, 4, light) for y in (40, 60, 80))
        out += glow(110, 114, 16, 13, LAMP, 0.25) + rect(104, 112, 12, 4, "#5ba3bd")
    return out


def crate(variant):
    top, light, shade, face = (
        ("#b98a4c", "#e3bb78", "#956a37", "#6b4726"),
        ("#ab8550", "#d9b87f", "#84623a", "#614428"),
    )[variant]
    out = floor(0) + path("M20 28H116L128 40V128H28L16 116Z", INK, opacity=0.5)
    out += rect(12, 12, 104, 108, "#17110e", 8) + rect(16, 80, 96, 36, face, 4)
    out += rect(16, 16, 96, 76, light, 4) + rect(20, 20, 88, 68, top, 2)
    if variant == 0:
        out += rect(28, 28, 72, 52, shade) + line("M32 32L96 76M96 32L32 76", top, 11, "square")
        out += rect(52, 100, 24, 8, "#33210f", 2) + rect(16, 92, 12, 24, shade) + rect(100, 92, 12, 24, shade)
    else:
        out += "".join(rect(20, y, 88, 4, shade) for y in (32, 72))
        for x in (28, 88):
            out += rect(x, 16, 12, 76, "#54473e") + rect(x, 92, 12, 24, "#2d2522") + rect(x, 88, 12, 12, "#e6dcc6")
        out += path("M64 42L78 56V66L64 54L50 66V56Z", "#f0dcae")
    return out


def shadow(north, west):
    """Two steps of shade, cast by a light in the north-west; with neither side, only the corner."""
    out = ""
    for down, across in ((28, 24), (12, 12)):
        parts = (rect(0, 0, 128, down, INK) if north else "") + (rect(0, 0, across, 128, INK) if west else "")
        out += group(parts or rect(0, 0, across, down, INK), opacity=0.3)
    return out


def hull():
    return rect(0, 0, 128, 128, WALL) + path("M20 8H108L120 20V108L108 120H20L8 108V20Z", "#5b7093")


def wall(mask):
    north, east, south, west = (not mask & side for side in (NORTH, EAST, SOUTH, WEST))
    bottom = FACE_TOP if south else 128
    out = rect(0, 0, 128, 128, WALL)
    # Detail stays clear of joined edges, because the mask says nothing of diagonal neighbours.
    if mask == EAST | WEST:
        out += rect(16, 40, 96, 24, WALL_GROOVE, 8) + rect(24, 64, 80, 4, "#7389ad")
    elif mask == NORTH | SOUTH:
        out += rect(52, 16, 24, 96, WALL_GROOVE, 8) + rect(76, 24, 4, 80, "#7389ad")
    elif bin(mask).count("1") <= 2:
        middle = 52 if south else 68
        out += rect(44, middle - 20, 40, 40, WALL_GROOVE, 10) + rect(56, middle - 8, 16, 16, "#7a91b5", 4)
    if south:
        out += rect(0, FACE_TOP, 128, 32, WALL_FACE) + rect(0, FACE_TOP, 128, 4, "#28344e")
        out += rect(0, FACE_TOP - 8, 128, 8, WALL_SIDE)
        out += rect(12, 100, 4, 24, "#28344e") + rect(112, 100, 4, 24, "#28344e")
        out += glow(64, 112, 48, 16, LAMP, 0.5) + rect(44, 108, 40, 8, LAMP, 3) + rect(0, 124, 128, 4, "#0e1523")
    if east:
        out += rect(116, 0, 8, bottom, WALL_SIDE)
    if west:
        out += rect(4, 0, 8, bottom, WALL_RIM)
    if north:
        out += rect(0, 4, 128, 8, WALL_RIM) + rect(0, 0, 128, 4, "#0e1523")
    for exposed, x in ((west, 0), (east, 124)):
        if exposed:
            out += rect(x, 0, 4, 128, "#0e1523")
    return out


def space(seed, bright=False):
    rng = random.Random(seed)
    out = rect(0, 0, 128, 128, "#04060d")
    for radius, alpha in ((2.6, 0.9), (2, 0.6), (1.8, 0.45), (1.5, 0.4), (1.5, 0.3)):
        x, y = (rng.randrange(6, 126, 4) for _ in "xy")
        out += circle(x, y, radius, rng.choice((WHITE, "#a9c8ff", "#cfe0ff", "#ffe0bd")), opacity=alpha)
    if bright:
        out += place(82, 46, glow(0, 0, 18, 18, "#6fa5ff", 0.4), star((10, 2.5) * 4, "#e4efff"))
    return out


def void(mask):
    out = space(100 + mask)
    if mask & NORTH:
        out += rect(0, 12, 128, 12, "#182236") + rect(0, 24, 128, 8, "#0c121f")
    # The stripes run one way on every side and repeat in 32 units, so they meet at corners and joins.
    stripes = "".join(path(f"M{x} 0h16l-128 128h-16Z", "#e8bb35") for x in range(0, 257, 32))
    bands = {NORTH: (0, 0, 128, 12), EAST: (116, 0, 12, 128), SOUTH: (0, 116, 128, 12), WEST: (0, 0, 12, 128)}
    edges = "".join(rect(*band, WHITE) for side, band in bands.items() if mask & side)
    return out + (clipped(edges, rect(0, 0, 128, 128, "#16151a"), stripes) if edges else "")


def cells():
    return [
        *(floor(variant) for variant in range(4)),
        floor(0, UNLIT), floor(1, UNLIT), crate(0), crate(1),
        shadow(True, False), shadow(False, True), shadow(True, True), shadow(False, False),
        hull(), space(3), space(8), space(21, bright=True),
        *(wall(mask) for mask in range(16)),
        *(void(mask) for mask in range(16)),
    ]
