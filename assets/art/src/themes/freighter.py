"""Riveted blue-grey steel, copper pipes, sodium lamps and wooden cargo."""

import floor_props as marks
import skies
import wall_props as fittings
from materials import box, chamfered, darker, lighter, ring, rivets, slots
from svg import INK, circle, line, path, place, rect
from walls import HUB, block, is_straight, run

FLOOR, SEAM, LIGHT, GROOVE = "#364359", "#242e40", "#414f68", "#2e3a4e"
WALL, COPPER, PAINT = "#6c82a5", "#b98a63", "#f0c060"
LAMP = "#ffb85c"
WALL_TONE = 96
FLOOR_CORNER, TEAR = 4, 8
sky = skies.ocean_world


def plate(colour=FLOOR):
    return rect(0, 0, 128, 128, SEAM) + chamfered(4, 4, 124, 124, 4, colour) + rect(8, 4, 116, 4, LIGHT)


def floors():
    bolts = rivets((16, 112), (20, 112), lighter(FLOOR, 0.11))
    return [
        plate() + bolts,
        plate("#38465d") + bolts + line("M4 82H48L80 50H128", GROOVE, 4, "butt") + line("M4 86H50L82 54H128", LIGHT, 2, "butt"),
        plate("#333f54") + bolts + "".join(rect(x, 28, 8, 76, FLOOR, 4) + rect(x, 28, 4, 76, LIGHT, 2) for x in (36, 60, 84)),
        plate() + rect(28, 32, 76, 68, GROOVE, 6) + slots(36, (40, 60, 80), 60, SEAM, LIGHT),
        plate() + bolts + circle(66, 66, 20, GROOVE) + ring(66, 68, 11, LIGHT, 5) + rect(56, 52, 20, 8, LIGHT, 2),
        plate("#39475e") + rect(4, 64, 124, 4, GROOVE) + rivets(range(16, 120, 24), (52, 76), LIGHT),
        plate("#333f54") + bolts,
    ]


def crates():
    wood, shade = "#c4934f", "#8f6433"
    timber = box(wood, "#6b4726") + rect(28, 28, 72, 52, shade) + "".join(rect(28, y, 72, 2, "#6b4726") for y in (40, 53, 66))
    timber += line("M34 33L94 75M94 33L34 75", wood, 11, "square") + rivets((20, 104), (20, 84), "#5a3c20")
    timber += rect(52, 100, 24, 8, "#33210f", 2) + rect(16, 92, 12, 24, shade) + rect(100, 92, 12, 24, shade)
    steel = box("#ad7443", "#633c22")
    for x in range(28, 100, 16):
        steel += rect(x, 24, 8, 60, "#885630", 2) + rect(x, 96, 8, 16, "#512a14")
    steel += rect(60, 56, 40, 20, "#ecdfc4", 2) + path("M64 60h4v12h-4ZM72 60h8v12h-8ZM84 60h4v12h-4Z", "#4a3524")
    return timber, steel + rivets((16, 100), (16, 80), "#55504e", 12)


def wall(mask):
    x, y = HUB
    pipe = run(mask)
    top = line(pipe, darker(WALL, 0.25), 36) + line(pipe, darker(WALL, 0.55), 16) + line(pipe, darker(COPPER, 0.1), 10)
    top += place(-2, -2, line(pipe, lighter(COPPER, 0.25), 3))
    if is_straight(mask):
        top += rect(x - 12, y - 12, 24, 24, lighter(WALL, 0.12), 4)
    else:
        top += rect(x - 24, y - 24, 48, 48, darker(WALL, 0.35), 8) + rect(x - 20, y - 20, 40, 40, lighter(WALL, 0.1), 6)
        top += rivets((x - 14, x + 8), (y - 14, y + 8), darker(WALL, 0.35), 6)
    face = "".join(rect(at, 96, 8, 28, "#2a3651") + rect(at + 8, 96, 4, 28, "#4b5e82") for at in range(8, 128, 32))
    return block(mask, (WALL, "#bdd3ee", "#93abce", "#3a4a6a"), top, face + rect(0, 120, 128, 4, INK, opacity=0.3))


def hull():
    return rect(0, 0, 128, 128, WALL) + chamfered(8, 8, 112, 112, 12, darker(WALL, 0.1)) + rivets((24, 96), (24, 96), lighter(WALL, 0.15), 8)


def floor_props():
    return [
        marks.stencil("07", PAINT), marks.chevrons(PAINT), marks.stain(INK, 3), marks.cable("#c98a4a"),
        marks.bay_corners(PAINT), marks.skids(), marks.hatch(PAINT), marks.papers("#e8dcc0"),
    ]


def wall_props():
    return [
        fittings.round_lamp(LAMP, caged=True), fittings.strip_lamp(LAMP), fittings.bar_screen("#7fd6e8"), fittings.vent(WALL),
        fittings.valve("#8e9fb8", "#c8553d"), fittings.lockers("#8b9ab0"), fittings.plaque("C4", "#d8e2f0", "#3a4a6a"), fittings.fan(WALL),
    ]
