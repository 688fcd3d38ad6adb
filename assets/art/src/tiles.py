"""A theme's tile sheet. Straight edges lie on multiples of 4, so they stay crisp in 32 px cells.

Cells    Content
0-3      floor, the commonest first
4-5      dark floor
6-7      crates
8-11     wall shadows: north, west, both, corner
12       hull
13-15    more floor
16-31    walls, by the sides that join a wall
32-47    void, by the sides that meet the deck
48-55    floor props
56-63    wall props, of which the first two are lamps
64-68    goals
"""

import random

import goals
import quiet
from materials import darker, lighter, mix, polygon, rivets, stripes
from svg import INK, WHITE, centred, clipped, glow, group, line, place, rect
from walls import EAST, HUB, NORTH, SOUTH, WEST

# The same in every theme, so that the warning is learnt once.
HAZARD = "#ffcb2e"
BAND = 16


def dark_floor(theme, variant):
    """Only level and upright lines, because fog is a diagonal hatch."""
    plate = mix("#0b111d", theme.FLOOR, 0.14)
    sheen = mix(plate, "#6f9be0", 0.13)
    out = rect(0, 0, 128, 128, "#04070d") + rect(4, 4, 124, 124, plate, theme.FLOOR_CORNER)
    out += glow(52, 40, 64, 48, "#6f9be0", 0.06) + rect(16, 4, 100, 4, sheen)
    return out + (rect(32, 56, 48, 4, sheen) + rect(56, 72, 40, 4, sheen) if variant else rivets((16, 112), (20, 112), sheen))


def shadow(north, west):
    """Two steps of shade, cast by a light in the north-west; with neither side, only the corner."""
    out = ""
    for down, across in ((28, 24), (12, 12)):
        parts = (rect(0, 0, 128, down, INK) if north else "") + (rect(0, 0, across, 128, INK) if west else "")
        out += group(parts or rect(0, 0, across, down, INK), opacity=0.3)
    return out


def torn_lip(theme, seed):
    """Plating that juts from under the north band. Both ends are level, to meet the next cell."""
    rng = random.Random(seed)
    teeth = []
    for i, x in enumerate(range(12, 120, 17)):
        reach = rng.uniform(0, 0.2) if i % 2 else rng.uniform(0.4, 1)
        teeth.append((x + rng.randint(-5, 5), BAND + 3 + theme.TEAR * reach))
    edge = [(0, BAND + 3), *teeth, (128, BAND + 3)]
    glint = line("M" + " ".join(f"{x} {y:.1f}" for x, y in edge), lighter(theme.FLOOR, 0.3), 2.5, "butt")
    return polygon([(0, 0), *edge, (128, 0)], theme.FLOOR) + glint


def deck_section(theme):
    """The cut side of the deck, seen only on a north edge, which gives the drop its depth."""
    out = rect(0, BAND, 128, 20, darker(theme.FLOOR, 0.5)) + rect(0, BAND + 20, 128, 8, darker(theme.FLOOR, 0.8), opacity=0.8)
    return out + "".join(rect(x, BAND, 8, 28, darker(theme.FLOOR, 0.15)) for x in (28, 92))


def void(theme, mask):
    turns = [90 * i for i, side in enumerate((NORTH, EAST, SOUTH, WEST)) if mask & side]
    if not turns:
        return ""

    out = deck_section(theme) if mask & NORTH else ""
    for turn in turns:
        out += group(torn_lip(theme, mask + turn), rect(0, 0, 128, BAND + 2, INK), transform=f"rotate({turn} 64 64)")
    bands = "".join(rect(0, 0, 128, BAND, WHITE, transform=f"rotate({turn} 64 64)") for turn in turns)
    return out + clipped(bands, stripes(HAZARD))


def cells(theme):
    floors = [quiet.floor(floor) for floor in theme.floors()]
    tone = theme.WALL, theme.WALL_TONE
    out = [
        *floors[:4],
        dark_floor(theme, 0), dark_floor(theme, 1), *(floors[0] + crate for crate in theme.crates()),
        shadow(True, False), shadow(False, True), shadow(True, True), shadow(False, False),
        quiet.wall(theme.hull(), *tone), *floors[4:],
        *(quiet.wall(theme.wall(mask), *tone) for mask in range(16)),
        *(void(theme, mask) for mask in range(16)),
        *(centred(quiet.floor_prop(prop)) for prop in theme.floor_props()),
        *(place(*HUB, quiet.wall_prop(prop, *tone)) for prop in theme.wall_props()),
        *(centred(piece) for piece in goals.pieces()), "", "", "",
    ]
    assert len(out) == 72
    return out
