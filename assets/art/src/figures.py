"""Rows 0-2 of the figure sheet: bodies, their tintable trims, and weapons.

Everything faces east with the origin at the cell's centre. Each body function returns (base, trim).
"""

from svg import INK, WHITE, centred, circle, ellipse, glow, inked, limb, line, mirrored, path, place, rect

SUIT, GEAR, PLATE = "#46546e", "#8393ad", "#b4c2d6"
MID, SHADE, GLASS = "#d2d2d2", "#adadad", "#141a26"
STEEL, GUNMETAL, SLEEVE, GLOVE = "#e6eef8", "#9fb0c8", "#8a9bb8", "#f0d2ae"


def helmet(x=0, scale=1):
    return place(
        x, 0,
        inked(circle(0, 0, 19, WHITE), width=3),
        path("M7 -15Q19 -11 19.5 0Q19 11 7 15Q3 0 7 -15Z", GLASS), line("M11 -7Q14 -4 14 0", WHITE, 3),
        rect(-18, -3, 16, 6, MID, 2),
        scale=scale,
    )


def boots(spread=15):
    return inked(rect(0, -spread - 7, 26, 14, SUIT, 7), rect(-30, spread - 7, 26, 14, SUIT, 7), width=3)


def crew():
    base = boots() + inked(ellipse(-3, 0, 19, 37, SUIT), rect(-27, -11, 14, 22, GEAR, 4))
    trim = inked(path("M-3 -37Q13 -37 13 -22V22Q13 37 -3 37Q-21 32 -21 0Q-21 -32 -3 -37Z", MID))
    trim += mirrored(ellipse(0, -26, 11, 9, WHITE))
    trim += inked(circle(2, 0, 16, WHITE), width=3.5)
    # A peaked cap.
    trim += inked(path("M12 -13Q27 -12 27 0Q27 12 12 13Q18 0 12 -13Z", SHADE), width=2.5) + circle(0, 0, 3.5, SHADE)
    return base, trim


def soldier():
    base = boots() + inked(rect(-37, -21, 26, 42, GEAR, 6), ellipse(-2, 0, 21, 36, SUIT))
    base += mirrored(rect(-34, -17, 8, 13, STEEL, 3))
    trim = inked(path("M-26 -16L-22 -32L-13 -40H7L15 -32V32L7 40H-13L-22 32L-26 16Z", MID))
    trim += mirrored(path("M-20 -24V-31L-12 -38H6L13 -31V-24Z", WHITE), rect(-23, -24, 38, 3, SHADE))
    return base, trim + helmet()


def pauldron():
    return (
        inked(path("M-27 -21V-38L-16 -49H12L23 -38V-21Z", MID))
        + path("M-23 -26V-37L-14 -46H10L19 -37V-26Z", WHITE)
        + path("M-9 -46H-2L5 -36L-2 -26H-9L-2 -36Z", SHADE)
    )


def thruster():
    return inked(path("M-30 -26H-44L-50 -29V-7L-44 -10H-30Z", PLATE), width=3.5) + rect(-50, -25, 5, 14, "#a6f0ff")


def powersuit():
    base = boots(19) + mirrored(thruster()) + inked(rect(-39, -22, 30, 44, GEAR, 5), rect(-28, -40, 50, 80, SUIT, 12))
    trim = inked(path("M-32 -18L-22 -28H14L24 -14V14L14 28H-22L-32 18Z", MID), width=3) + mirrored(pauldron())
    trim += mirrored(rect(-28, -12, 9, 7, "#707070", 2))
    trim += inked(path("M-13 -10L-7 -16H11L21 -7V7L11 16H-7L-13 10Z", WHITE), width=3)
    return base, trim + path("M6 -12H10L18 -5V5L10 12H6Z", GLASS) + rect(11, -5, 3, 10, WHITE)


def mook():
    base = boots(13) + inked(ellipse(-4, 0, 18, 34, SUIT))
    trim = inked(path("M12 -22Q10 -36 -4 -36L-22 -26L-19 -14L-30 0L-19 14L-22 26L-4 36Q10 36 12 22Z", MID))
    trim += inked(path("M-20 0Q-8 -19 8 -17Q18 -14 23 0Q18 14 8 17Q-8 19 -20 0Z", WHITE), width=3)
    return base, trim + path("M10 -11Q17 -8 20 0Q17 8 10 11Q5 0 10 -11Z", GLASS) + circle(13, 0, 3, WHITE)


def prone(heavy):
    bulk = 5 if heavy else 0
    base = mirrored(limb("M-16 -8L-34 -15L-48 -16", GEAR, 13 + bulk), inked(rect(-57, -28, 10, 19, PLATE, 4), width=3.5))
    base += mirrored(limb("M10 -20L26 -28L42 -12", SLEEVE, 11 + bulk))
    trim = mirrored(line("M-20 -10L-33 -15", MID, 12 + bulk))
    trim += inked(path(f"M-22 {-14 - bulk}L4 {-22 - bulk}H18V{22 + bulk}H4L-22 {14 + bulk}Z", MID), width=3.5)
    if heavy:
        trim += mirrored(place(10, -2, pauldron(), scale=0.76), inked(rect(-22, -13, 24, 9, SHADE, 3), width=2.5))
    else:
        trim += mirrored(inked(rect(1, -30, 22, 16, WHITE, 7), width=3))
        trim += inked(rect(-16, -9, 20, 18, WHITE, 4), width=2)
    return base, trim + helmet(24, 0.88)


def fallen():
    base = ellipse(4, 4, 44, 32, INK, opacity=0.35)
    for d in ("M-14 -6L-30 -22L-48 -18", "M-14 8L-32 16L-46 32", "M12 -16L14 -36L32 -44", "M12 16L2 34L-12 42"):
        base += limb(d, "#66748e", 12)
    base += inked(circle(35, -45, 6, GEAR), circle(-14, 43, 6, GEAR), width=3)
    trim = inked(path("M-18 -13L8 -22Q20 -22 20 -12V14Q20 22 8 22L-18 15Z", "#bcbcbc"), width=3.5)
    trim += line("M-8 -8L6 8M6 -8L-8 8", "#505050", 5)
    return base, trim + place(32, 8, helmet(0, 0.8), turn=60)


def hand(x, y, r=6):
    return inked(circle(x, y, r, GLOVE), width=2.5)


def held(support, *gun):
    """A two-handed gun, drawn along y = 0 and carried right of the head; the left hand is at x = support."""
    arms = limb(f"M4 -28L24 -23L{support} 4", SLEEVE, 10, 3.5) + limb("M2 29L18 30L27 19", SLEEVE, 10, 3.5)
    return arms + hand(support, 2) + hand(28, 20) + place(0, 11, *gun)


def metal(*parts):
    return inked(*parts, width=3)


def weapons():
    pistol = mirrored(limb("M4 -28L22 -23L35 -5", SLEEVE, 10, 3.5), hand(36, -5)) + metal(rect(33, -4, 23, 8, STEEL, 2))
    submachine_gun = held(36, metal(rect(33, 0, 7, 19, GUNMETAL, 1), rect(42, -3, 9, 6, GUNMETAL), rect(16, -6, 28, 12, STEEL, 3)))
    rifle = held(
        39, metal(rect(42, -3.5, 16, 7, STEEL), rect(6, -6, 40, 12, STEEL, 2)), rect(23, -2.5, 15, 5, SUIT, 2)
    )
    heavy = held(
        37,
        metal(rect(22, 4, 18, 19, "#d9b659", 3), rect(36, -7, 20, 14, GUNMETAL), rect(4, -10, 36, 20, STEEL, 3)),
        rect(42, -1.5, 12, 3, INK), metal(rect(53, -9, 5, 18, STEEL, 1)), rect(24, -4, 11, 8, SUIT, 2),
    )
    shotgun = held(
        38, metal(rect(28, -6, 28, 12, STEEL, 1), rect(6, -7, 33, 14, "#d0904e", 4)), rect(39, -1, 17, 2, INK)
    )
    energy_gun = held(
        36,
        metal(path("M10 -6L24 -10H44L57 -5V5L44 10H24L10 6Z", STEEL)), rect(24, -4, 33, 8, "#22d8c4", 3),
        rect(34, -10, 3, 20, SUIT), rect(42, -10, 3, 20, SUIT),
    )
    blade = limb("M4 -28L20 -29L29 -22", SLEEVE, 10, 3.5) + hand(30, -22) + limb("M2 29L18 34L29 29", SLEEVE, 10, 3.5)
    blade += place(
        30, 28,
        metal(path("M6 -5H42L56 -5L42 6H6Z", WHITE)), rect(8, -5, 34, 4, GUNMETAL), metal(rect(6, -9, 4, 18, "#d9b659", 1)),
        hand(0, 0), turn=-58,
    )
    fists = limb("M4 -28L24 -29L38 -17", SLEEVE, 11, 3.5) + hand(41, -15, 9)
    fists += limb("M2 29L18 31L29 22", SLEEVE, 11, 3.5) + hand(32, 20, 9)
    return [pistol, submachine_gun, rifle, heavy, shotgun, energy_gun, blade, fists]


def cells():
    bases, trims = zip(crew(), soldier(), powersuit(), mook(), prone(False), prone(True), fallen())
    shadow = glow(0, 0, 58, 58, "#000000", falloff=((0, 0.6), (0.55, 0.5), (0.8, 0.18), (1, 0)))
    return [centred(cell) for cell in (*bases, shadow, *trims, glow(0, 0, 61, 61, WHITE), *weapons())]
