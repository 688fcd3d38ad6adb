"""The title screen, 1920 x 1080. The left 40% is kept dark for the logo and the menu."""

import math
import random

from logo import tracer
from svg import INK, ORANGE, WHITE, circle, clipped, document, ellipse, glow, gradient, group, inked, line, path, place, rect, star
from trooper import BLUE, HOT, trooper

VANISH = (1330, 470)
DECK = (
    "M0 760H880L930 790L905 812L1010 832L975 872L1110 880L1150 925L1235 878L1330 896L1345 850"
    "L1450 832L1415 800L1500 782L1520 760H1920V1080H0Z"
)
HULL = (
    "M0 0H1920V150L1840 120L1790 150L1740 84L1640 104L1590 56L1440 70L1390 34L1240 62L1150 40L1080 96L990 88"
    "L950 170L880 190L895 280L830 350L858 440L806 520L850 610L826 680L880 760H0Z"
)


def sky():
    rng = random.Random(7)
    out = rect(0, 0, 1920, 1080, "#0a1226")
    for _ in range(260):
        x, y = rng.randrange(780, 1920), rng.randrange(900)
        out += circle(x, y, rng.choice((1, 1, 1.3, 1.7, 2.4)), "#d6e6ff", opacity=rng.choice((0.35, 0.6, 0.9)))
    for x, y, size in ((1340, 150, 14), (1560, 215, 9), (905, 400, 8)):
        out += place(x, y, star((size, size / 5) * 4, WHITE))
    return out


def planet():
    x, y, r = 1900, 1290, 1060
    out = "".join(circle(x, y, r + extra, "#3f9bff", opacity=0.09) for extra in (96, 54, 24))
    out += circle(x, y, r + 7, "#c9f1ff")
    bands = ((0, "#5fbdf5"), (16, "#3692da"), (60, "#2771b8"), (150, "#1d5699"), (290, "#163f78"), (450, "#112d5b"))
    surface = "".join(circle(x + shift * 0.6, y + shift * 0.8, r, colour) for shift, colour in bands)
    rng = random.Random(4)
    for _ in range(46):
        radius, start, sweep = rng.randrange(600, 1040), rng.uniform(3.3, 4.7), rng.uniform(0.04, 0.22)
        ends = [f"{x + radius * math.cos(a):.0f} {y + radius * math.sin(a):.0f}" for a in (start, start + sweep)]
        surface += line(f"M{ends[0]}A{radius} {radius} 0 0 1 {ends[1]}", "#bfe6ff", rng.choice((6, 12, 22)), opacity=0.13)
    return out + clipped(circle(x, y, r, WHITE), surface)


def hull():
    girders = line("M820 250L960 262L992 240M800 640L900 610M1490 30L1512 112L1546 128M1700 60L1690 150", "#1a2740", 16, "butt")
    girders += line("M1600 60Q1610 200 1680 190T1770 250M1800 130Q1830 260 1900 200", "#101a2e", 6)
    ribs = line("M730 760V300L900 50L1100 -20M560 760V250L720 0M330 760V190L450 0", "#16223a", 44, "butt")
    lamps = line("M730 420V520M730 560V590", "#62b9dc", 8)
    torn = place(20, 12, path(HULL, "#2a3f63")) + place(6, 4, path(HULL, "#7db4e6"))
    return girders + torn + path(HULL, "#0d1526") + clipped(path(HULL, WHITE), ribs, lamps)


def deck():
    vx, vy = VANISH
    seams = "".join(line(f"M{vx} {vy}L{x} 1080", "#111a2c", 5) for x in range(-2400, 3400, 290))
    seams += "".join(line(f"M0 {y}H1920", "#111a2c", 5) for y in (796, 846, 916, 1014))
    stripes = "".join(path(f"M{x} 968h44l{(x - vx) * 0.06 - 26:.0f} 30h-46Z", "#c9a231") for x in range(864, 2000, 88))
    hazard = rect(820, 968, 1100, 30, "#12151f") + stripes
    light = glow(1500, 880, 620, 170, ORANGE, 0.3)
    scorch = line(DECK, INK, 70, opacity=0.18) + line(DECK, INK, 30, opacity=0.25)
    cracks = line("M1150 925L1128 950L1140 964M1010 832L950 846L915 840M1330 896L1384 916L1420 910M1450 832L1520 846", INK, 5)
    surface = clipped(path(DECK, WHITE), seams, hazard, light, scorch, cracks)
    return place(0, -6, path(DECK, "#8fc3ee")) + path(DECK, "#22314b") + surface


def crate(x, y, scale, turn=0):
    box = inked(path("M-110 -70L-80 -96H70L100 -76V80H-70L-110 50Z", "#6b4726"), width=5)
    box += path("M-110 -70L-80 -96H70L100 -76H-70Z", "#e3bb78") + path("M-110 -70L-70 -76V80L-110 50Z", "#c8924c")
    box += rect(-52, -58, 134, 120, "#4d321b") + line("M-48 -54L78 58M78 -54L-48 58", "#6b4726", 20, "square")
    return place(x, y, box, turn=turn, scale=scale)


def debris():
    rng = random.Random(12)
    out = ""
    for x, y in ((960, 740), (1080, 800), (930, 560), (1100, 150), (1720, 260), (880, 690)):
        shard = path("M-20 -8L10 -16L24 6L-6 14Z", "#16223a") + line("M-20 -8L10 -16L24 6", "#8fc3ee", 3)
        out += place(x, y, shard, turn=rng.randrange(360), scale=rng.choice((0.6, 0.9, 1.3)))
    return out


def gunfire():
    """Drawn from the muzzle, along +x."""
    flame = "M0 0L18 -22L10 -84L54 -34L124 -62L104 -22L220 0L104 22L124 62L54 34L10 84L18 22Z"
    out = glow(50, 0, 210, 190, ORANGE, 0.55)
    for turn, start, length in ((-14, 170, 330), (-6, 260, 300), (1, 200, 230), (8, 150, 210), (19, 170, 280), (36, 110, 270)):
        out += place(0, 0, tracer(start, 0, length, 9), turn=turn)
    out += path(flame, "#ff7a30") + place(4, 0, path(flame, "#ffd166"), scale=0.72)
    return out + place(8, 0, path(flame, WHITE), scale=0.44)


def shooter():
    streaks = "".join(
        path(f"M{x} {y}l{length} -4v8Z", "#cfeaff", opacity=0.5, transform=f"rotate(190 {x} {y})")
        for x, y, length in ((520, 96, 130), (440, 150, 190), (440, 262, 140), (130, 190, 190), (70, 124, 130))
    )
    casing = inked(rect(-11, -4, 22, 8, "#ffd166", 2), width=2)
    casings = "".join(
        place(x, y, casing, turn=turn) for x, y, turn in ((110, -232, 40), (150, -280, 100), (205, -312, 160), (270, -322, 30))
    )
    return place(1150, 520, streaks, trooper(HOT, gunfire()), casings, scale=0.98)


def opponent():
    figure = group(trooper(BLUE, braced=True), transform="translate(1760 800) rotate(16) scale(-0.5 0.5)")
    spark = place(1668, 812, glow(0, 0, 70, 70, ORANGE, 0.8), star((52, 9, 26, 9, 40, 9) * 2, "#fff3d6"), turn=20)
    return ellipse(1790, 935, 170, 24, INK, opacity=0.5) + figure + crate(1770, 862, 0.96) + spark


def draw():
    defs, fade = gradient("linear", ((0, INK, 0.97), (0.68, INK, 0.88), (1, INK, 0)))
    shade = defs + rect(0, 0, 940, 1080, fade)
    scene = (sky(), planet(), hull(), deck(), debris(), crate(1640, 250, 0.3, 28), opponent(), shade, shooter())
    return document(1920, 1080, *scene)
