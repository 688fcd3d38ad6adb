"""Bolted olive armour on a gunmetal frame, tread plate, amber stencils and ammunition."""

import floor_props as marks
import skies
import wall_props as fittings
from materials import box, chamfered, darker, lighter, rivets, slots
from svg import INK, line, path, place, rect
from walls import EAST, SOUTH, block, outline, run

FLOOR, SEAM, LIGHT, GROOVE = "#3b3f44", "#232629", "#464b50", "#32363a"
FRAME, WALL, AMBER = "#596166", "#7c8560", "#f0b03c"
LAMP = "#ffd68c"
WALL_TONE = 90
FLOOR_CORNER, TEAR = 4, 6
sky = skies.ice_moon


def plate(colour=FLOOR):
    return rect(0, 0, 128, 128, SEAM) + rect(4, 4, 124, 124, GROOVE) + chamfered(4, 4, 124, 124, 16, colour)


def tread(rows=range(4)):
    """Lugs that lean in turn to either side, so they never line up into a hatch."""
    lugs = (f"M{24 + 24 * i} {30 + 24 * j - lean}l12 {2 * lean}" for i in range(4) for j in rows for lean in [6 if (i + j) % 2 else -6])
    return line("".join(lugs), LIGHT, 5)


def floors():
    bolts = rivets((20, 104), (20, 104), LIGHT, 8)
    return [
        plate() + tread(),
        plate("#3e4247") + tread(),
        plate("#383c41") + bolts,
        plate() + chamfered(24, 28, 84, 76, 8, GROOVE) + slots(32, (36, 52, 68, 84), 68, SEAM, LIGHT),
        plate() + tread((0, 3)) + rect(4, 52, 124, 28, GROOVE) + rect(4, 56, 124, 4, LIGHT) + rect(4, 72, 124, 4, LIGHT),
        plate("#3d4145") + bolts + chamfered(40, 40, 52, 52, 12, "none", stroke=GROOVE, stroke_width=4),
        plate("#373b3f") + tread(),
    ]


def crates():
    khaki = "#a39a5e"
    boxes = box(khaki, "#524c2a") + rect(16, 52, 96, 4, "#2c2915")
    for y in (20, 56):
        boxes += rect(28, y, 8, 32, "#5c5630") + rect(92, y, 8, 32, "#5c5630") + rect(44, y + 8, 40, 16, "#34311c", 2)
        boxes += rivets((48, 60, 72), (y + 12,), AMBER, 8)
    boxes += rect(28, 92, 8, 12, "#d5d5c4") + rect(92, 92, 8, 12, "#d5d5c4") + rect(48, 100, 32, 8, AMBER)
    shells = box(khaki, "#524c2a") + rect(24, 24, 80, 60, "#25230f")
    for x in range(28, 100, 20):
        shells += path(f"M{x - 2} 48Q{x - 2} 34 {x + 6} 26Q{x + 14} 34 {x + 14} 48Z", "#a9aea6")
        shells += rect(x - 2, 48, 16, 32, "#b8964a") + rect(x, 48, 4, 32, "#dcc480")
    return boxes, shells + rect(48, 100, 32, 8, AMBER)


def armour(mask):
    """One belt of plate that runs on through the joined sides, with a bolted strap over each joint."""
    out = outline(mask, darker(FRAME, 0.5), 14, False, 16, 88) + outline(mask, WALL, 12, False, 20, 80)
    out += line(run(mask), darker(WALL, 0.2), 20, "square") + place(0, -2, line(run(mask), lighter(WALL, 0.14), 16, "square"))
    if mask & EAST:
        out += rect(112, 20, 16, 60, darker(WALL, 0.18)) + rivets((116,), (28, 64), lighter(WALL, 0.45), 8)
    if mask & SOUTH:
        out += rect(20, 104, 88, 16, darker(WALL, 0.18)) + rivets((28, 92), (108,), lighter(WALL, 0.45), 8)
    return out


def wall(mask):
    face = "".join(path(f"M{x + 4} 96h16l4 28h-24Z", "#4d5457") for x in (4, 100))
    face += "".join(path(f"M{x} 104h8l8 6l-8 6h-8l8 -6Z", darker(AMBER, 0.35)) for x in (40, 56, 72))
    return block(mask, (FRAME, "#b4bdbd", "#889294", "#2d3235"), armour(mask), face, corner=24)


def hull():
    return rect(0, 0, 128, 128, WALL) + chamfered(8, 8, 112, 112, 20, darker(WALL, 0.14)) + rivets((28, 92), (28, 92), lighter(WALL, 0.45), 8)


def floor_props():
    return [
        marks.stencil("24", AMBER), marks.chevrons(AMBER, 180), marks.casings(1), marks.roundel(AMBER),
        marks.bay_corners(AMBER), marks.stain(INK, 17), marks.hatch(AMBER), marks.scorch(6),
    ]


def wall_props():
    return [
        fittings.strip_lamp(LAMP), fittings.beacon(LAMP), fittings.radar("#8fe08a"), fittings.missiles("#c9623a"),
        fittings.turret("#8a9497"), fittings.plaque("02", AMBER, "#2d3235"), fittings.vent("#7d878a"), fittings.lockers("#7d878a"),
    ]
