"""The first 20 cells of the mark sheet: plain shapes, then what flies about in a fight. The origin is the centre."""

import math
import random

from svg import ORANGE, WHITE, around, circle, define, glow, gradient, group, inked, line, path, place, rect, star, tag

YELLOW, RED, BLACK = "#ffe07a", "#f0542d", "#000000"


def blurred(amount, *parts):
    area = dict(filterUnits="userSpaceOnUse", x=-64, y=-64, width=128, height=128, color_interpolation_filters="sRGB")
    defs, blur = define("filter", tag("feGaussianBlur", stdDeviation=amount), **area)
    return defs + group(*parts, filter=blur)


def fading(d, alphas, **direction):
    defs, paint = gradient("linear", [(at, WHITE, alpha) for at, alpha in alphas], **direction)
    return defs + path(d, paint)


def shapes():
    shadow = glow(0, 0, 60, 60, BLACK, falloff=((0, 0.8), (0.55, 0.68), (0.8, 0.26), (1, 0)))
    ring = circle(0, 0, 57, "none", stroke=WHITE, stroke_width=6)
    beam = fading("M-64 -38.4H64V38.4H-64Z", ((0, 0), (0.22, 1), (0.78, 1), (1, 0)), x2=0, y2=1)
    arrowhead = path("M-60 -60L60 0L-60 60L-42 0Z", WHITE)
    brackets = around(4, line("M-55 -24V-55H-24", WHITE, 10))
    return [
        rect(-64, -64, 128, 128, WHITE),
        glow(0, 0, 60, 60, WHITE),
        shadow,
        circle(0, 0, 60, WHITE),
        ring,
        beam,
        arrowhead,
        brackets,
    ]


def flash():
    flame = "M0 0L12 -12L14 -42L34 -17L66 -32L60 -12L120 0L60 12L66 32L34 17L14 42L12 12Z"
    tongues = (place(-60, 0, path(flame, colour), scale=scale) for colour, scale in ((ORANGE, 1), (YELLOW, 0.76), (WHITE, 0.48)))
    return glow(-10, 0, 50, 46, ORANGE, 0.6) + "".join(tongues)


def grenade():
    out = inked(rect(-11, -40, 22, 22, "#c9d5e6", 3), circle(0, 8, 33, "#6b9447"), width=5) + circle(4, 3, 26, "#9cc665")
    out += line("M-31 19H31M-31 -3H31M-11 -22V38M11 -22V38", "#3d5530", 4, "butt")
    out += inked(path("M6 -42Q38 -36 43 2H35Q28 -28 6 -31Z", "#e6eef8"), width=3) + circle(0, 8, 8, RED)
    return place(0, 0, out, scale=1.22)


def billows(seed, colour, count=8):
    """A lumpy cloud, at most 55 in radius."""
    rng = random.Random(seed)
    lumps = (
        place(0, 0, circle(rng.randint(29, 35), 0, rng.randint(14, 20), colour), turn=360 * i / count + rng.randint(-9, 9))
        for i in range(count)
    )
    return circle(0, 0, 36, colour) + "".join(lumps)


def fireball():
    out = glow(0, 0, 60, 60, ORANGE) + star((60, 32, 50, 34, 57, 30) * 3, YELLOW)
    for seed, (scale, colour) in enumerate(((1, "#c8362b"), (0.9, RED), (0.76, ORANGE), (0.56, YELLOW), (0.32, WHITE))):
        out += place(seed * 0.6, -seed, billows(seed, colour), turn=seed * 17, scale=scale)
    return out


def spark():
    rays = (60, 16, 36, 16, 52, 15, 42, 17, 58, 15, 33, 16, 54, 15, 40, 17)
    stars = (
        place(0, 0, star(rays, colour), turn=12, scale=scale) for colour, scale in ((ORANGE, 1), (YELLOW, 0.82), (WHITE, 0.52))
    )
    return glow(0, 0, 52, 52, ORANGE, 0.7) + "".join(stars)


def streak():
    halo = fading("M-60 0L38 -22A22 22 0 0 1 38 22Z", ((0, 0), (1, 0.35)))
    return halo + fading("M-60 0L42 -13A13 13 0 0 1 42 13Z", ((0, 0), (0.45, 0.6), (0.8, 1)))


def casing():
    out = inked(path("M-52 -25H-40V-20H22L32 -14H52V14H32L22 20H-40V25H-52Z", "#f2bb45"), width=5)
    return (
        out
        + rect(-36, -14, 58, 9, "#fff2b8", 4)
        + path("M-40 9H52V14H32L22 20H-40Z", "#b87c26")
        + rect(-42, -20, 5, 40, "#8a5a22")
    )


def shard():
    out = inked(path("M-52 14L-18 -46L6 -26L52 -32L24 22L-4 48L-14 20Z", "#a3aebf"), width=4)
    return out + path("M-52 14L-18 -46L6 -26L-2 2Z", "#eef2f8") + path("M6 -26L52 -32L24 22L-2 2Z", "#cad2de")


def puff():
    return blurred(2.2, billows(4, "#c4c4c4"), place(4, -6, billows(9, WHITE, 6), scale=0.8))


def scorch():
    rng = random.Random(5)
    rays = [rng.randint(42, 57) if i % 2 else rng.randint(24, 35) for i in range(38)]
    out = blurred(1.3, star(rays, BLACK, opacity=0.45), place(0, 0, star(rays, BLACK, opacity=0.4), turn=50, scale=0.7))
    for i in range(11):
        angle, reach = i * 2.4, rng.randint(42, 55)
        out += circle(round(reach * math.cos(angle)), round(reach * math.sin(angle)), rng.randint(2, 4), BLACK, opacity=0.45)
    return out + glow(0, 0, 46, 46, BLACK, 0.7)


def pock():
    rim = star((46, 28, 37, 27, 50, 30, 34, 42, 26, 44, 29, 36, 48, 27), "#d5deeb", opacity=0.85)
    hole = star((25, 21, 26, 20, 24, 27, 21, 25, 22), BLACK)
    return glow(0, 0, 60, 60, BLACK, 0.9) + rim + place(-2, -2, hole) + line("M14 -16L30 -34M-20 6L-42 16M8 18L16 40", BLACK, 4)


def slash():
    trail = path("M-34 -59C74 -52 74 52 -34 59C14 34 14 -34 -34 -59Z", WHITE, opacity=0.35)
    return place(6, 0, trail, path("M-34 -59C80 -52 80 52 -34 59C48 38 48 -38 -34 -59Z", WHITE))


def shockwave():
    return glow(0, 0, 60, 60, WHITE, falloff=((0.5, 0), (0.74, 0.16), (0.87, 0.5), (0.94, 1), (0.97, 1), (1, 0)))


def drawings():
    effects = (flash, grenade, fireball, spark, streak, casing, shard, puff, scorch, pock, slash, shockwave)
    return shapes() + [effect() for effect in effects]
