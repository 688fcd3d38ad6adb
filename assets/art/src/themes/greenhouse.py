"""Hydroponics: mossy pavers, water channels and vines along the walls, and planters for cover."""

import random

import floor_props as marks
import skies
import wall_props as fittings
from materials import blob, box, darker, leaf, lighter, rivets, slots
from svg import around, circle, group, line, place, rect
from walls import EAST, NORTH, SOUTH, WEST, block, run

FLOOR, SEAM, LIGHT, GROOVE = "#3c473f", "#28352a", "#455148", "#343f37"
WALL, WATER, MOSS = "#a3a68c", "#4b97a0", "#47603a"
GREENS = ("#4f9440", "#72b04a", "#3a7a42")
LAMP = "#ffb4e1"
WALL_TONE = 102
FLOOR_CORNER, TEAR = 16, 10
sky = skies.violet_world


def paver(colour=FLOOR):
    return rect(0, 0, 128, 128, SEAM) + rect(4, 4, 124, 124, LIGHT, 18) + rect(4, 8, 124, 120, colour, 18)


def floors():
    def moss(*tufts):
        return group(*(blob(x, y, r, MOSS, x + y) for x, y, r in tufts), opacity=0.45)

    boards = rect(16, 44, 100, 4, GROOVE, 2) + rect(16, 84, 100, 4, GROOVE, 2)
    plain = paver() + boards
    return [
        plain,
        plain + moss((28, 102, 24), (58, 114, 13), (16, 70, 10)),
        paver("#3f4a40") + rect(44, 20, 4, 96, GROOVE, 2) + rect(84, 20, 4, 96, GROOVE, 2),
        paver() + rect(24, 28, 84, 76, GROOVE, 12) + slots(32, (40, 60, 80), 68, "#283b3c", LIGHT),
        plain + moss((100, 30, 25), (70, 18, 12), (114, 64, 11)),
        paver("#39443d") + rivets(range(32, 100, 20), range(32, 100, 20), GROOVE, 8),
        plain + group(*(leaf(44, 86, turn, 22, GREENS[0]) for turn in (-150, -90, -30)), opacity=0.35),
    ]


def planter():
    return box("#c08a5a", "#74482c") + rect(24, 24, 80, 60, "#261a12", 4) + rect(16, 100, 96, 4, "#573420") + rect(52, 104, 24, 8, "#7fd8e0", 2)


def crates():
    cabbage = circle(0, 0, 20, "#2f6b34") + around(6, circle(0, -11, 10, "#6fb84c")) + circle(0, 0, 12, "#3f8a3c") + circle(-1, -1, 9, "#c2e884")
    greens = planter() + "".join(place(x, y, cabbage, turn=x + y, scale=0.88) for x in (44, 84) for y in (36, 68))
    tomatoes = planter() + place(46, 50, fittings.fern(GREENS[1])) + place(82, 52, fittings.fern(GREENS[1]), turn=25)
    for x, y in ((36, 40), (58, 62), (76, 36), (94, 60)):
        tomatoes += circle(x, y, 8, "#e8563c") + circle(x - 2, y - 2, 3, "#ffc0a0")
    return greens, tomatoes


def vine(rng):
    """Along the north edge. It starts and ends level, to meet the vine of the next cell."""
    out = line("M0 18Q24 34 56 20T128 18", "#2c5230", 5, "butt")
    for x in (16, 30, 44, 60, 78, 94, 108):
        if rng.random() < 0.8:
            turn, y = rng.choice((-30, 35, 75, 120, 205)), 24 if x < 56 else 15
            turn = 80 if x in (16, 108) else turn
            out += leaf(x + 2, y + 3, turn, 28, "#26402a") + leaf(x, y, turn, 28, rng.choice(GREENS))
    return out


def wall(mask):
    rng = random.Random(mask + 40)
    channel = run(mask)
    top = blob(rng.randrange(40, 88), 84, 30, MOSS, mask, opacity=0.3)
    top += line(channel, lighter(WALL, 0.3), 28) + line(channel, darker(WATER, 0.4), 20) + place(2, 2, line(channel, WATER, 14))
    face = "".join(rect(x, 104, 24, 16, "#39483f", 6) for x in (4, 36, 68, 100))
    out = block(mask, (WALL, "#dcdfc2", "#babd9f", "#5d6554"), top, face, corner=16, rounded=True)
    open_turns = [turn for side, turn in ((NORTH, 0), (WEST, 270), (EAST, 90)) if not mask & side]
    out += "".join(group(vine(rng), transform=f"rotate({turn} 64 64)") for turn in open_turns[:1])
    if not mask & SOUTH:
        x = rng.randrange(32, 88)
        for dx, y, turn in ((0, 80, 160), (0, 80, 20), (0, 84, 95), (-6, 98, 130), (6, 98, 55)):
            out += leaf(x + dx, y, turn, 27, rng.choice(GREENS))
    return out


def hull():
    return rect(0, 0, 128, 128, WALL) + rect(8, 8, 112, 112, darker(WALL, 0.12), 16) + blob(64, 64, 44, MOSS, 2, opacity=0.6)


def floor_props():
    return [
        marks.leaves(GREENS, 1), marks.moss("#6c9a48", 3), marks.stain("#4f8a98", 5, 0.22), marks.cable("#6aa860", 160),
        marks.drain(), marks.leaves(("#c9a544", "#b8703c"), 4), marks.footprints("#1c1408"), marks.stain("#2a1c0e", 30, 0.35),
    ]


def wall_props():
    return [
        fittings.strip_lamp(LAMP, tubes=2), fittings.round_lamp(LAMP), fittings.fern(GREENS[1]), fittings.fern(GREENS[0], "#fff0f0"),
        fittings.tanks(WATER), fittings.fern(GREENS[0], "#f0a040"), fittings.valve("#9aa8a0", "#3f86b0"), fittings.fan(WALL),
    ]
