"""Moulded walls with an inlaid line, slate tiles in light grout, and laboratory cases."""

import floor_props as marks
import skies
import wall_props as fittings
from materials import box, darker, lighter, ring, rivets
from svg import INK, WHITE, circle, line, path, rect
from walls import HUB, block, is_straight, run

FLOOR, GROUT, LIGHT, GROOVE = "#31474d", "#466067", "#385258", "#293e44"
WALL, TEAL, PAINT = "#a6bfd6", "#3d9ba0", "#c8f2f0"
LAMP = "#bef0ff"
WALL_TONE = 90
FLOOR_CORNER, TEAR = 16, 0
sky = skies.ringed_giant


def tile(colour=FLOOR):
    return rect(0, 0, 128, 128, GROUT) + rect(4, 4, 124, 124, colour, 12)


def floors():
    quarters = rect(64, 4, 4, 124, "#344e54") + rect(4, 64, 124, 4, "#344e54")
    checks = path("M16 4H64V64H4V16ZM68 68H128V116L116 128H68Z", WHITE, opacity=0.018)
    plain = tile() + checks + quarters
    return [
        plain,
        tile("#334c52") + quarters,
        plain + path("M66 46L86 66L66 86L46 66Z", LIGHT),
        tile() + rect(24, 24, 84, 84, GROOVE, 12) + rivets(range(36, 96, 16), range(36, 96, 16), LIGHT, 8),
        tile() + ring(66, 66, 36, LIGHT, 4) + ring(66, 66, 20, GROOVE, 4),
        tile("#2d444a") + quarters,
        plain + rect(80, 84, 36, 28, GROOVE, 6) + rect(88, 96, 8, 4, "#4f8c8c") + rect(100, 96, 8, 4, GROUT),
    ]


def crates():
    case = box("#dcc678", "#7d6a36") + rect(32, 32, 64, 44, "#f3ecd2", 6)
    case += path("M58 38H70V50L82 70H46L58 50Z", "#2b6f78") + rivets((16, 96), (16, 76), "#3b4850", 16)
    case += rect(48, 100, 32, 8, "#252d33", 3) + rect(36, 88, 8, 16, "#e8eef0") + rect(84, 88, 8, 16, "#e8eef0")
    cooler = box("#d5dde0", "#667a86") + rect(24, 24, 80, 60, "#1c3442", 6)
    for x, colour in ((32, "#6fe0d0"), (56, "#f08fb4"), (80, "#6fe0d0")):
        cooler += rect(x, 32, 16, 44, colour, 8) + rect(x, 32, 16, 12, "#eef4f5", 2)
    return case, cooler + rect(16, 100, 96, 8, "#dcc678")


def wall(mask):
    top = line(run(mask), lighter(WALL, 0.25), 32) + line(run(mask), TEAL, 8)
    if not is_straight(mask):
        top += circle(*HUB, 16, TEAL) + circle(*HUB, 8, lighter(WALL, 0.5))
    face = rect(0, 116, 128, 8, "#2f6f78") + rect(20, 104, 88, 8, "#465e72", 4)
    return block(mask, (WALL, "#e2f0fa", "#c2d6e6", "#5d778c"), top, face, corner=28, rounded=True)


def hull():
    return rect(0, 0, 128, 128, WALL) + rect(8, 8, 112, 112, darker(WALL, 0.08), 24) + ring(64, 64, 28, lighter(WALL, 0.2), 8)


def floor_props():
    return [
        marks.stencil("A2", PAINT), marks.chevrons(PAINT, -90), marks.stain("#58b8b0", 8, 0.16), marks.drain(),
        marks.trefoil("#f0dc80"), marks.papers(WHITE), marks.footprints(INK), marks.hatch(PAINT),
    ]


def wall_props():
    return [
        fittings.round_lamp(LAMP), fittings.strip_lamp(LAMP), fittings.pulse_screen("#6ff0d0"), fittings.porthole(WALL),
        fittings.tanks("#5fb3bd"), fittings.vent(WALL), fittings.plaque("A3", "#f2fafa", TEAL), fittings.bar_screen("#8fc4ff"),
    ]
