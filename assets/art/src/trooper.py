"""The suited figure of the title screen, in side view, facing right, with the origin at its hip."""

import math

from svg import WHITE, circle, clipped, inked, limb, line, path, place, rect

# Shade, body, highlight.
HOT = ("#b93f24", "#ff7a45", "#ffc48a")
BLUE = ("#1f5f9e", "#4db8ff", "#c4ebff")
UNDERSUIT, GEAR, STEEL = "#222d45", "#4a5b7c", "#cfdcee"


def plate(d, colours):
    """An armour plate, rim-lit from the upper right."""
    shade, body, light = colours
    lit = clipped(path(d, WHITE, transform="translate(-6 7)"), path(d, shade), place(8, -16, path(d, body)))
    return inked(path(d, light), width=5) + clipped(path(d, WHITE), lit)


def segment(start, end, wide, narrow, colours):
    """An armoured length of limb between two joints; wide and narrow are half-widths."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    ux, uy = dx / length, dy / length
    side = ((0, wide * 0.7), (length * 0.25, wide), (length - 14, narrow))
    outline = [*side, *((along, -across) for along, across in reversed(side)), (-10, 0)]
    d = " ".join(f"{start[0] + a * ux - b * uy:.0f} {start[1] + a * uy + b * ux:.0f}" for a, b in outline)
    return plate(f"M{d}Z", colours)


def joints(points, width):
    return limb("M" + " ".join(f"{x} {y}" for x, y in points), UNDERSUIT, width, 5)


def leg(hip, knee, ankle, foot_turn, colours):
    boot = plate("M-26 -14H24L30 10L68 26L74 48H-30Z", colours) + inked(rect(-32, 44, 108, 12, GEAR, 4), width=4)
    return (
        joints((hip, knee, ankle), 44) + segment(hip, knee, 42, 30, colours)
        + place(*ankle, boot, turn=foot_turn) + segment(knee, ankle, 33, 24, colours)
        + place(*knee, plate("M-18 -26L14 -32L34 -8L26 22L-10 24L-26 0Z", ("#2c3a57", GEAR, STEEL)))
    )


def arm(shoulder, elbow, wrist, colours):
    return (
        joints((shoulder, elbow, wrist), 34) + segment(shoulder, elbow, 27, 22, colours)
        + segment(elbow, wrist, 27, 19, colours) + inked(circle(elbow[0], elbow[1], 15, GEAR), width=4)
    )


def glove(x, y):
    return place(x, y, inked(rect(-22, -18, 44, 36, STEEL, 12), width=4), line("M-6 -16V2M8 -16V2", GEAR, 4))


def helmet(colours):
    shell = plate("M-58 0Q-60 -58 0 -60Q50 -60 62 -14L60 30L36 56H-16Q-56 44 -58 0Z", colours)
    visor = inked(path("M-2 -28Q30 -38 60 -26Q72 0 62 22L24 28Q-6 14 -2 -28Z", "#0e1b33"), width=4)
    visor += path("M42 -26L57 -22Q66 0 58 17L40 20Q54 0 42 -26Z", "#ffd166") + line("M10 -18Q20 -23 30 -22", "#8fe6ff", 6)
    return shell + visor + inked(circle(-26, 8, 16, STEEL), width=4) + circle(-26, 8, 7, GEAR)


def rifle():
    """Along +x from the butt; the muzzle is at x = 372."""
    out = inked(
        path("M160 20H196L208 88L174 94Z", UNDERSUIT), path("M100 20H128L116 72H90Z", UNDERSUIT),
        rect(290, -9, 60, 18, GEAR), rect(342, -15, 30, 30, UNDERSUIT, 4), rect(120, -46, 76, 18, UNDERSUIT, 5),
        path("M0 -18H70L86 -28H270L304 -14V14L280 24H70L10 40H0Z", GEAR), width=5,
    )
    out += path("M72 -18L87 -28H270L304 -14V-4H72Z", STEEL) + rect(190, -43, 6, 12, "#8fe6ff")
    return out + line("M222 4l-6 12M242 4l-6 12M262 4l-6 12", UNDERSUIT, 7) + rect(130, 4, 50, 7, "#ffd166", 3)


def trooper(colours, fire="", braced=False):
    """Thrown back by recoil, with `fire` drawn from the muzzle; or, if braced, with its legs under it."""
    shade, body, _ = colours
    far = ("#3a2230", shade, body)
    pack = plate("M-44 -84H20L34 -66V70H-30L-48 50Z", ("#2c3a57", GEAR, "#9db8dc"))
    pack += rect(-34, -56, 12, 52, "#8fe6ff", 5) + line("M-26 -88V-160", "#9db8dc", 5) + circle(-26, -162, 7, "#8fe6ff")
    torso = joints(((0, 0), (-60, -100)), 84) + line("M-58 -30L6 -70M-44 -12L18 -50", GEAR, 6)
    torso += plate("M-158 -150L-110 -200L-40 -204L6 -150L4 -96L-70 -46L-118 -76Z", colours)
    torso += plate("M-52 -6L28 -52L58 -10L36 42L-20 46Z", colours)
    if braced:
        legs = (leg((10, 0), (70, 100), (40, 190), 0, far), leg((0, 10), (-30, 110), (-90, 190), 0, colours))
    else:
        legs = (leg((16, -10), (160, -14), (306, 30), -52, far), leg((0, 12), (140, 74), (196, 196), 2, colours))
    gun = place(-50, -160, place(372, 0, fire), rifle(), turn=6)
    pauldron = plate("M-146 -160Q-126 -204 -78 -190L-48 -158L-60 -116L-116 -108Z", colours)
    pauldron += line("M-118 -160L-96 -142L-76 -164", WHITE, 9, "butt")
    return (
        place(-150, -96, pack, turn=-30) + legs[0] + arm((-30, -160), (90, -84), (196, -106), far) + torso + legs[1]
        + place(-104, -246, helmet(colours), turn=-10) + gun + glove(206, -106)
        + arm((-96, -146), (-48, -62), (44, -100), colours) + glove(56, -104) + pauldron
    )
