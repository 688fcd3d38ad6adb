"""The white icons of the mark sheet, with the origin at the cell's centre."""

from svg import WHITE, around, circle, define, group, line, path, place, rect, star

BLACK = "#000000"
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


def signs():
    impact = star((56, 30, 48, 28, 56, 31, 46, 29, 56, 30, 50, 28, 56, 31, 47, 29), "none", stroke=WHITE, stroke_width=8)
    question = stroke("M-26 -25C-24 -58 28 -56 28 -25C28 -4 0 -6 0 16", 19) + circle(0, 47, 12, WHITE)
    return [impact, question, stroke("M-20 -46L26 0L-20 46", 24), stroke("M-46 -42L-6 0L-46 42M8 -42L48 0L8 42", 20)]


def sides():
    def outline(d):
        return path(d, WHITE, fill_opacity=0.18, stroke=WHITE, stroke_width=9)

    def polygon(corners, turn, y=0, radius=55.5):
        return place(0, y, star((radius,) * corners, WHITE, fill_opacity=0.18, stroke=WHITE, stroke_width=9), turn=turn)

    disc = outline("M-55.5 0A55.5 55.5 0 1 1 55.5 0A55.5 55.5 0 1 1 -55.5 0Z")
    square, up, down = outline("M-51 -51H51V51H-51Z"), outline("M0 -55L55 47H-55Z"), outline("M0 55L55 -47H-55Z")
    return [disc, square, up, polygon(4, 0), polygon(6, 0), down, polygon(5, -90, 4, 58), polygon(6, 30)]


def markers():
    skull = cut(
        solid("M-46 -8C-46 -68 46 -68 46 -8Q46 18 28 26V50H-28V26Q-46 18 -46 -8Z"),
        circle(-19, -5, 14, BLACK), circle(19, -5, 14, BLACK), path("M0 9L8 24H-8Z", BLACK),
        line("M-10 36V52M10 36V52", BLACK, 6),
    )
    crosshair = ring(40, 9) + around(4, stroke("M24 0H55", 10)) + circle(0, 0, 6, WHITE)
    flag = stroke("M-36 -50V52", 12) + solid("M-30 -48H52L32 -19L52 10H-30Z")
    triangle = path("M0 -48L53 45H-53Z", WHITE, stroke=WHITE, stroke_width=12)
    threat = cut(triangle, line("M0 -18V12", BLACK, 14), circle(0, 34, 8, BLACK))
    more = "".join(circle(x, 0, 14, WHITE) for x in (-42, 0, 42))
    medal = cut(solid("M-42 -58H-12L0 -36L12 -58H42L14 -8H-14Z"), circle(0, 22, 43, BLACK))
    medal += cut(circle(0, 22, 36, WHITE), place(0, 23, star((25, 11) * 5, BLACK), turn=-90))
    skip = solid("M-54 -42L2 0L-54 42ZM2 -42L58 0L2 42Z")
    return [solid(SHIELD), skull, crosshair, flag, threat, more, medal, skip]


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
