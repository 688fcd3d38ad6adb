"""The eleven human bodies, facing right. x = 0 is the middle, the shoulder is at y = 55 and the ground at y = 88.

They have no heads: any of the head sheet's goes on top, and hides what is within about 20 of the middle above y = 51.
Each has one big shape clear of that, which no other has, and is mostly trim, since the body tells the side.
"""

from cel import (
    ALARM,
    BONE,
    BRASS,
    GEAR,
    GLASS,
    LAMP,
    LEATHER,
    PALE,
    SLATE,
    STEEL,
    TRIM,
    TRIM_DARK,
    TRIM_MID,
    box,
    flat,
    oval,
    part,
    tube,
)
from svg import INK, ORANGE, circle, line, path, place, rect

# It is dark cloth, since it has to suit every skin.
NECK = flat(box(-5, 43, 13, 10), SLATE)


def boot(x: float, colour: str = TRIM_MID, scale: float = 1) -> str:
    return place(x, 86, part("M-5 0V-6H4V-5Q9 -5 9 0Z", colour, depth=1.5), scale=scale)


def legs(back: float, front: float, width: float = 10, boots: str = TRIM_MID) -> str:
    far = tube(f"M6 69L{front} 75V80", TRIM_MID, width) + boot(front, boots)
    return far + tube(f"M-6 69L{back} 80", TRIM, width) + boot(back, boots)


def belt(y: float = 68, colour: str = SLATE) -> str:
    return rect(-25, y, 50, 3, colour) + rect(2, y, 5, 3, BRASS)


def crew() -> str:
    jaws = flat("M-4 -9L-2 -14V-9.5H2V-14L4 -9Q4 -5 1.5 -5V7H-1.5V-5Q-4 -5 -4 -9Z", STEEL)
    torso = part("M-14 53Q0 44 15 53L14 74H-14Z", TRIM, belt(colour=LEATHER))
    return place(-18, 67, jaws, turn=-32, scale=1.15) + legs(-7, 8, boots=LEATHER) + torso


def rigger() -> str:
    tanks = tube("M-30 46V39M-33 39H-27", STEEL, 2)
    tanks += "".join(part(box(x, 45, 10, 26, 5), BRASS, rect(x, 54, 10, 6, TRIM)) for x in (-35, -25))
    jet = flat("M-3 -8L-13 -2L-9 -2L-11 0H-3Z", ORANGE, path("M-3 -6L-10 -1H-3Z", BONE), edge=1)
    rocket = jet + part("M-6 0V-10H6V-7Q11 -6 11 0Z", TRIM, rect(-6, -2, 18, 2, PALE), depth=1.5)
    feet = tube("M6 70L10 77", TRIM_MID, 10) + place(11, 86, rocket) + tube("M-5 70L-8 77", TRIM, 10) + place(-9, 86, rocket)
    return tanks + feet + part(oval(0, 62, 19, 15), TRIM, belt(69)) + flat(box(-15, 46, 32, 6, 3), STEEL)


def rifleman() -> str:
    pack = tube("M-25 48L-32 20", STEEL, 1.4) + flat(oval(-32, 19, 2.6), LAMP)
    pack += part("M-10 45H-25L-29 49V65L-25 69H-10Z", TRIM_MID, rect(-25, 51, 3.5, 11, LAMP, 1.5))
    return pack + legs(-14, 12) + flat(oval(14, 76, 3), STEEL) + part("M-15 52Q0 44 16 52L14 74H-14Z", TRIM, belt())


def marine() -> str:
    greave = part("M-9 0L-7 -8L-9 -16H7L6 -7L12 -4V0Z", TRIM, rect(-9, -2.5, 22, 3, GEAR))
    chest = part("M-18 46H19L17 63L11 74H-11L-17 63Z", TRIM, belt())
    far = part("M14 41H27L34 48V60H16Z", TRIM_MID, rect(14, 57, 22, 3, STEEL))
    badge = line("M-29 49L-23 55L-17 49", PALE, 3, "butt")
    near = part("M-35 48L-28 39H-17L-10 49L-12 64H-35Z", TRIM, badge, rect(-36, 61, 26, 3, STEEL))
    return far + place(12, 86, greave) + place(-13, 86, greave) + chest + near


def gunner() -> str:
    rounds = "".join(rect(-35, y, 10, 3, BRASS, 1.5) for y in (25, 30, 35))
    pack = part(
        "M-39 21L-35 17H-19L-15 21V62H-39Z", TRIM, flat(box(-36, 23, 12, 17, 1), GLASS, rounds), rect(-39, 47, 24, 3, SLATE)
    )
    chute = "M-31 60Q-31 76 -14 73Q0 71 11 62"
    feed = tube(chute, BRASS, 4.5) + line(chute, "#8a5a22", 4.5, "butt", stroke_dasharray="1.3 2.6")
    return pack + legs(-10, 12, width=12) + part(oval(1, 62, 19, 15), TRIM) + feed


def breacher() -> str:
    stripes = "".join(path(f"M{x} 82l7 -9h4l-7 9Z", INK) for x in (10, 18, 26, 34))
    plate = rect(17, 73, 24, 9, BRASS) + stripes + flat(box(28, 34, 8, 4, 1), LAMP)
    shield = part("M19 29L23 24H36L40 29V79L36 84H23L19 79Z", TRIM, plate, depth=1.6)
    feet = tube("M4 72L5 79M-12 72L-16 79", TRIM, 11) + boot(5, scale=1.1) + boot(-18, scale=1.1)
    charges = "".join(flat(box(x, 61, 4, 10, 1), ALARM) for x in (-24, -18))
    return feet + part(oval(-2, 62, 21, 15), TRIM, belt(69)) + shield + charges


def sniper() -> str:
    folds = line("M-10 60L-19 76M0 64L-3 78", TRIM_DARK, 1.8)
    cloak = part("M-12 47Q-20 62 -37 73L-27 75L-28 84L-16 78L-10 85L-3 79L6 83L17 77Q18 58 12 47Z", TRIM, folds)
    lowered_hood = part("M-36 40Q-22 38 -8 43L14 46Q17 54 6 56Q-10 60 -21 55Q-28 49 -36 40Z", TRIM_MID)
    return tube("M5 72L11 80", SLATE, 6) + boot(11, GEAR) + boot(-7, GEAR) + cloak + lowered_hood


def officer() -> str:
    lining = path("M6 67L5 82H12L9 67Z", GLASS) + belt(65, PALE) + rect(-30, 78, 50, 2, BRASS)
    coat = part("M-15 49H16L14 66L20 80H-28Q-16 72 -14 64Z", TRIM, lining)
    fringe = line("M-23 53V57M-19.5 53V57M-16 53V57M19 53V57M22.5 53V57", "#8a5a22", 1.1)
    epaulettes = flat("M-26 51Q-20 45 -10 48V53L-13 57H-26ZM26 51Q20 45 12 48V53L16 57H26Z", BRASS, fringe)
    return boot(8, SLATE) + boot(-5, SLATE) + coat + epaulettes


def brawler() -> str:
    sash = flat("M-10 66Q-19 53 -35 55L-29 60L-34 65Q-21 62 -10 70Z", PALE)
    stance = tube("M4 71L18 72L20 79", TRIM, 11) + tube("M-4 71L-15 73L-22 80", TRIM, 11)
    wraps = boot(20, BONE, 0.85) + boot(-24, BONE, 0.85)
    jacket = part("M-17 49H18L11 73H-11Z", TRIM, flat("M-2 48L5 61L12 48Z", GLASS, edge=1), rect(-16, 66, 32, 4, PALE))
    return sash + stance + wraps + jacket


def civilian() -> str:
    shoes = tube("M-4 76V83M6 76V83", GEAR, 3) + boot(6, LEATHER, 0.7) + boot(-5, LEATHER, 0.7)
    lapels = flat("M-1 48L5 62L11 48Z", PALE, edge=0.9) + line("M5 62V80", TRIM_DARK, 1.4)
    coat = part("M-11 48H12L19 79Q0 83 -19 79Z", TRIM, lapels)
    case = tube("M-28 69V65H-21V69", LEATHER, 1.4) + part(box(-33, 69, 17, 13), LEATHER, rect(-26, 72, 3, 3.5, BRASS), depth=1.5)
    return shoes + coat + case


def mook() -> str:
    shanks = (
        tube("M3 68L12 74L8 82", TRIM_MID, 5)
        + boot(8, STEEL, 0.8)
        + tube("M-7 68L-6 76L-14 82", TRIM_MID, 5)
        + boot(-15, STEEL, 0.8)
    )
    spikes = part("M-15 51L-28 42L-21 55L-33 56L-20 63L-29 70L-14 69Z", TRIM_MID, depth=1.5)
    vest = part("M12 48Q-17 41 -19 62L-17 76L-11 71L-6 77L-1 71L5 76L9 70L14 73Z", TRIM)
    return shanks + spikes + vest + "".join(circle(x, y, 1.3, PALE) for x, y in ((-13, 56), (-14, 62)))


def bodies() -> list[str]:
    roles = (crew, rigger, rifleman, marine, gunner, breacher, sniper, officer, brawler, civilian, mook)
    return [NECK + role() for role in roles]
