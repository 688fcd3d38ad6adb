"""Fittings on top of a wall, drawn about the origin. They stay within 44 across and 34 up or down, clear of the rims."""

from materials import chamfered, darker, leaf, lettering, lighter, ring
from svg import INK, WHITE, around, circle, clipped, glow, group, inked, line, path, place, rect

CASING = "#1b2230"


def mount(width, height, colour, r=4):
    x, y = -width / 2, -height / 2
    return rect(x, y, width + 4, height + 4, INK, r + 2, opacity=0.25) + rect(x, y, width, height, colour, r)


def halo(colour):
    return glow(0, 0, 60, 50, colour, 0.25, falloff=((0, 1), (0.5, 0.7), (0.8, 0.2), (1, 0)))


def round_lamp(colour, caged=False):
    out = halo(colour) + circle(0, 0, 30, darker(colour, 0.72)) + circle(0, 0, 22, colour) + circle(0, 0, 13, lighter(colour, 0.8))
    return out + (line("M-10 -22V22M10 -22V22", darker(colour, 0.6), 3) if caged else "")


def strip_lamp(colour, tubes=1):
    height = 12 + 20 * tubes
    out = halo(colour) + rect(-44, -4 - height / 2, 88, height + 8, darker(colour, 0.72), 10)
    for i in range(tubes):
        y = 4 - height / 2 + 20 * i
        out += rect(-36, y, 72, 24, colour, 6) + rect(-28, y + 8, 56, 8, lighter(colour, 0.85), 4)
    return out


def beacon(colour):
    beams = around(2, path("M0 0L44 -22Q52 0 44 22Z", lighter(colour, 0.3), opacity=0.6))
    body = chamfered(-24, -24, 48, 48, 14, darker(colour, 0.72)) + circle(0, 0, 19, colour)
    return halo(colour) + place(0, 0, beams, turn=-20) + body + circle(0, 0, 10, lighter(colour, 0.8))


def screen(colour, picture):
    return mount(72, 56, CASING, 6) + rect(-32, -24, 64, 48, darker(colour, 0.78), 3) + picture


def bar_screen(colour):
    return screen(colour, "".join(rect(-24 + 16 * i, 16 - tall, 12, tall, colour) for i, tall in enumerate((16, 32, 24))))


def pulse_screen(colour):
    return screen(colour, line("M-26 4H-14L-6 -14L4 16L12 0H26", colour, 5))


def broken_screen():
    return screen("#6d8a8c", path("M-32 -24H10L-4 -8L2 2L-16 6L-20 24H-32Z", "#55706f") + path("M32 24H8L22 12L32 -4Z", "#55706f"))


def radar(colour):
    out = circle(0, 0, 32, CASING) + circle(0, 0, 27, darker(colour, 0.75)) + ring(0, 0, 16, colour, 3, opacity=0.5)
    return out + path("M0 0V-27A27 27 0 0 1 24 -12Z", colour, opacity=0.8) + circle(-11, 11, 4, colour)


def vent(metal):
    return mount(72, 56, darker(metal, 0.25)) + "".join(
        rect(-28, y, 56, 8, darker(metal, 0.8), 2) + rect(-28, y + 8, 56, 4, lighter(metal, 0.2)) for y in (-20, -4, 12)
    )


def fan(metal):
    blade = path("M0 0L-8 -23Q4 -28 14 -19Z", lighter(metal, 0.15))
    return mount(64, 64, darker(metal, 0.3), 10) + circle(0, 0, 27, CASING) + around(5, blade) + circle(0, 0, 6, lighter(metal, 0.5))


def valve(metal, wheel):
    pipe = inked(rect(-40, -10, 80, 20, metal), rect(-40, -15, 8, 30, metal), rect(32, -15, 8, 30, metal), width=2)
    spokes = ring(0, 0, 20, INK, 12) + around(3, line("M0 0V-20", wheel, 6)) + ring(0, 0, 20, wheel, 7)
    return pipe + rect(-40, -6, 80, 4, lighter(metal, 0.5)) + spokes


def tanks(colour):
    tank = inked(rect(-36, -12, 64, 24, colour, 12), rect(28, -4, 8, 8, "#c5ccd6"), width=2.5)
    tank += rect(-28, -8, 48, 4, lighter(colour, 0.5), 2) + rect(-8, -12, 8, 24, darker(colour, 0.5))
    return place(0, -16, tank) + place(0, 16, tank)


def lockers(colour):
    doors = (
        rect(x, -24, 20, 48, colour, 2) + rect(x + 4, -16, 12, 4, darker(colour, 0.5)) + rect(x + 12, 4, 4, 8, lighter(colour, 0.6))
        for x in (-34, -10, 14)
    )
    return mount(76, 56, darker(colour, 0.7)) + "".join(doors)


def plaque(text, paint, ground):
    return mount(76, 56, ground) + place(0, 0, lettering(text, paint), scale=0.9)


def warning(colour):
    return inked(path("M0 -28L32 26H-32Z", colour), width=3) + line("M0 -8V7M0 18v0.1", INK, 7)


def porthole(metal):
    glass = circle(0, 0, 23, "#0f2447") + line("M-14 -4Q-12 -12 -4 -14", "#9fd0ff", 4) + circle(8, 7, 2.5, WHITE)
    return circle(0, 0, 32, darker(metal, 0.45)) + circle(0, 0, 28, lighter(metal, 0.4)) + glass


def gash(metal):
    d = "M-36 -26H8L16 -18L36 -22V6L24 12L20 28L-4 22L-12 28H-36L-30 4Z"
    ribs = line("M-40 -8H40M-40 10H4L16 30", darker(metal, 0.3), 7)
    return path(d, lighter(metal, 0.4), transform="translate(1 4)") + clipped(path(d, WHITE), path(d, "#140e0e"), ribs)


def loose_wires():
    wires = (("M-16 -16C-20 30 -34 6 -36 30", "#c8553d"), ("M0 -16C-4 34 22 30 16 -12", "#c9a544"), ("M10 -16C10 10 36 0 36 26", "#7f9a90"))
    return glow(0, 0, 48, 38, INK, 0.7) + mount(56, 48, "#140e0e") + "".join(line(d, colour, 5) for d, colour in wires)


def missiles(colour):
    tubes = (circle(x, y, 10, INK) + circle(x, y, 7, colour) + circle(x - 2, y - 2, 3, lighter(colour, 0.6)) for x in (-24, 0, 24) for y in (-12, 12))
    return mount(80, 56, "#3b4043", 8) + "".join(tubes)


def turret(metal):
    barrels = inked(rect(0, -13, 40, 8, metal), rect(0, 5, 40, 8, metal), width=2)
    body = inked(chamfered(-30, -20, 44, 40, 10, lighter(metal, 0.15)), width=2) + rect(-20, -8, 16, 16, darker(metal, 0.4), 4)
    return circle(-8, 0, 32, darker(metal, 0.6)) + barrels + body


def fern(colour, flower=None):
    def whorl(count, length, shade):
        return around(count, leaf(0, 0, 0, length, shade))

    out = circle(2, 3, 31, INK, opacity=0.4) + whorl(9, 36, darker(colour, 0.25)) + place(0, 0, whorl(6, 27, lighter(colour, 0.12)), turn=20)
    if flower:
        bloom = around(5, circle(0, -6, 5, flower)) + circle(0, 0, 3.5, "#ffe58a")
        out += group(*(place(x, y, bloom) for x, y in ((-14, -10), (16, -6), (-2, 16))))
    return out
