"""Rows 3-5 of the figure sheet: effects and white icons, with the origin at the cell's centre."""

from svg import ORANGE, WHITE, around, centred, circle, define, glow, group, inked, line, path, place, rect, star

YELLOW, RED, BLACK = "#ffe07a", "#f0542d", "#000000"
SHIELD = "M0 -54Q22 -40 45 -40V0Q45 36 0 56Q-45 36 -45 0V-40Q-22 -40 0 -54Z"


def solid(d):
    return path(d, WHITE)


def stroke(d, width=13):
    return line(d, WHITE, width)


def ring(r, width):
    return circle(0, 0, r, "none", stroke=WHITE, stroke_width=width)


def cut(shape, *holes):
    """The shape, made transparent wherever the holes are black."""
    area = dict(maskUnits="userSpaceOnUse", x=-64, y=-64, width=128, height=128)
    defs, mask = define("mask", rect(-64, -64, 128, 128, WHITE) + "".join(holes), **area)
    return defs + group(shape, mask=mask)


def bullet(x, y, scale=1):
    return place(x, y, solid("M-28 -16H4Q26 -16 40 0Q26 16 4 16H-28Z"), rect(-43, -16, 9, 32, WHITE, 2), scale=scale)


def effects():
    flame = "M-46 0L-34 -10L-34 -34L-16 -15L10 -30L6 -12L60 0L6 12L10 30L-16 15L-34 34L-34 10Z"
    flash = glow(-6, 0, 54, 44, ORANGE, 0.6) + path(flame, ORANGE)
    flash += place(-8, 0, path(flame, YELLOW), scale=0.72) + place(-14, 0, solid(flame), scale=0.42)
    grenade = inked(rect(-11, -40, 22, 22, "#c9d5e6", 3), circle(0, 8, 33, "#7fa357"), width=5)
    grenade += line("M-31 19H31M-31 -3H31M-11 -22V38M11 -22V38", "#3d5530", 4, "butt")
    grenade += inked(path("M6 -42Q38 -36 43 2H35Q28 -28 6 -31Z", "#e6eef8"), width=3) + circle(0, 8, 8, RED)
    fireball = glow(0, 0, 61, 61, ORANGE) + star((60, 34, 52, 34, 57, 34) * 4, ORANGE)
    for turn, scale, colour in ((0, 1, RED), (20, 0.82, ORANGE), (50, 0.58, YELLOW), (5, 0.32, WHITE)):
        fireball += place(0, 0, circle(0, 0, 34, colour), around(7, circle(32, 0, 18, colour)), turn=turn, scale=scale)
    rays = (56, 13, 34, 13, 48, 12, 40, 14, 54, 12, 30, 13, 50, 12, 38, 14)
    spark = glow(0, 0, 48, 48, ORANGE, 0.7) + place(0, 0, star(rays, YELLOW), turn=12)
    spark += place(0, 0, star(rays, WHITE), turn=12, scale=0.55)
    return [flash, grenade, fireball, spark]


def markers():
    skull = cut(
        solid("M-46 -8C-46 -68 46 -68 46 -8Q46 18 28 26V50H-28V26Q-46 18 -46 -8Z"),
        circle(-19, -5, 14, BLACK), circle(19, -5, 14, BLACK), path("M0 9L8 24H-8Z", BLACK),
        line("M-10 36V52M10 36V52", BLACK, 6),
    )
    crosshair = ring(40, 9) + around(4, stroke("M24 0H55", 10)) + circle(0, 0, 6, WHITE)
    flag = stroke("M-36 -50V52", 12) + solid("M-30 -48H52L32 -19L52 10H-30Z")
    return [solid(SHIELD), skull, crosshair, flag]


def actions():
    move = stroke("M-44 42V12Q-44 -16 -16 -16H16", 19) + solid("M12 -52L58 -16L12 20Z")
    fire = place(0, 0, bullet(0, 0, 1.4), turn=-45)
    burst = bullet(-16, -36, 0.82) + bullet(20, 0, 0.82) + bullet(-16, 36, 0.82)
    suppress = "".join(place(-58, 0, solid("M22 -3L98 -12A12 12 0 0 1 98 12L22 3Z"), turn=turn) for turn in (-26, 0, 26))
    throw = stroke("M-50 44Q-46 -52 6 -40", 12) + circle(26, 22, 29, WHITE) + rect(15, -20, 22, 18, WHITE, 3)
    throw += stroke("M30 -18Q50 -16 54 0", 8)
    strike = place(
        0, 0, solid("M-18 -13H48L72 0L48 13H-18Z"), stroke("M-24 -24V24", 12), stroke("M-24 0H-58", 15), turn=-45
    )
    overbear = circle(14, -38, 15, WHITE) + stroke("M8 -10L-16 12", 28) + stroke("M-16 14L-32 36L-50 44M-12 16L8 28L2 48", 14)
    overbear += stroke("M10 -12L26 2", 16) + rect(42, -48, 14, 100, WHITE, 4) + stroke("M-52 -34H-22M-54 -12H-40", 9)
    aim = ring(38, 12) + around(4, stroke("M36 0H54", 13)) + circle(0, 0, 13, WHITE)
    reload = stroke("M42 18A45 45 0 1 1 30 -34") + solid("M54 -54V-10H10Z") + solid("M-11 26V-4Q-11 -18 0 -26Q11 -18 11 -4V26Z")
    defend = cut(solid(SHIELD), path("M0 -37Q15 -29 32 -27V0Q32 26 0 41Z", BLACK))
    prone = circle(41, 18, 15, WHITE) + stroke("M-48 42H-12L14 34L24 46H48", 16)
    prone += solid("M-28 10L-54 -20H-36V-50H-20V-20H-2Z") + solid("M22 -54L48 -24H30V-4H14V-24H-4Z")
    eye = cut(solid("M-59 0Q0 -76 59 0Q0 76 -59 0Z"), circle(0, 0, 26, BLACK)) + circle(0, 0, 14, WHITE)
    call = solid("M-54 -16H-32L8 -44V44L-32 16H-54Z") + stroke("M24 -16Q33 0 24 16M40 -34Q62 0 40 34", 11)
    hide = cut(eye, line("M-44 44L44 -44", BLACK, 30)) + stroke("M-42 42L42 -42")
    boot = solid("M-38 -52H8V-18Q16 -6 36 -2Q52 2 52 20H-38Z")
    boot += solid("M-38 27H52V37L42 55L32 37H17L7 55L-3 37H-18L-28 55L-38 37Z")
    end = solid("M-48 -44L22 0L-48 44Z") + rect(26, -44, 20, 88, WHITE, 3)
    return [move, fire, burst, suppress, throw, strike, overbear, aim, reload, defend, prone, eye, call, hide, boot, end]


def cells():
    return [centred(cell) for cell in effects() + markers() + actions()]
