"""Weapons and the arms that hold them. The shoulder is the origin, and barrels lie on y = 0, where shots start."""

from cel import ALARM, BRASS, GEAR, GLASS, LAMP, PALE, SLATE, STEEL, box, flat, oval, part, tube
from svg import INK, line, place, rect

WOOD, PLASMA = "#d08a48", "#4dffc9"


def metal(d, colour=STEEL, *details):
    return part(d, colour, *details, depth=1.6)


def arm(d, x, y, r=3.2):
    return tube(d, SLATE, 5) + part(oval(x, y, r), GEAR, depth=1)


def held(support, *gun):
    """A two-handed gun with the far hand at x = support."""
    far = tube(f"M8 3L{support} 5", SLATE, 4.5)
    return far + "".join(gun) + part(oval(support, 5, 3), GEAR, depth=1) + arm("M-2 0L1 7L9 6", 10, 6)


def pistol():
    return metal("M13 -3.5H28V2H19L18 8H13Z", PALE) + arm("M-2 0L5 5L13 5", 15, 5)


def smg():
    magazine = metal(box(17, 2, 4.5, 14, 1), GEAR)
    body = metal("M6 -4H9V-6H12V-4H23V-6H26V3.5H6Z", STEEL, rect(13, -1.5, 8, 2, SLATE))
    return magazine + metal(box(25, -1.8, 7, 3.6, 0.5), GEAR) + body + arm("M-2 0L1 7L9 6", 10, 6)


def rifle():
    scope = metal(box(13, -8, 12, 3.5, 1), SLATE, rect(22, -8, 3, 4, LAMP))
    barrel = metal("M28 -1.3H40V-2.2H44.5V2.2H40V1.3H28Z", GEAR)
    return held(25, scope, barrel, metal("M15 2H20L21 10H16Z", SLATE), metal("M1 -3H28L32 -1V3H9L1 5Z", PALE))


def heavy():
    barrels = metal(box(24, -4.5, 19, 10, 1), STEEL, line("M24 -1.2H44M24 2.2H44", INK, 1.2))
    body = metal("M4 -4L8 -7H26V7H4Z", GEAR, rect(12, -4, 10, 2.5, ALARM))
    drum = part(oval(21, 9, 6), BRASS, flat(oval(21, 9, 1.2), GLASS, edge=0.5), depth=1.6)
    return barrels + metal(box(40, -6, 4.5, 13, 1), SLATE) + body + drum + arm("M-2 0L1 7L8 7", 9, 7)


def shotgun():
    barrels = metal("M15 -3.5H33L39 -5.5V5.5L33 3.5H15Z", STEEL, line("M18 0H39", SLATE, 1.2))
    return held(25, barrels, metal("M0 -1L16 -3.5V3.5H10L1 7Z", WOOD), metal(box(20, 2, 11, 4.5), WOOD))


def energy():
    prongs = metal("M27 -6.5H34L41 -4L29 -2ZM27 6.5H34L41 4L29 2Z", PALE)
    coil = flat(box(15, -5, 15, 10, 4), PLASMA, line("M20 -5V5M25 -5V5", "#12806c", 1.6))
    shell = metal("M3 -2L1 -9L12 -5.5H17V5H5Z", PALE)
    return prongs + flat(oval(35, 0, 2.2), PLASMA, edge=0.8) + coil + shell + arm("M-2 0L1 7L9 6", 10, 6)


def blade():
    steel = metal("M4 -2.8Q18 -2.5 34 -7Q28 3.5 4 3Z", PALE, line("M5 3Q26 3 34 -7", LAMP, 2.4))
    sword = place(14, 5, tube("M-6 0H3", WOOD, 2.5), steel, flat(box(3, -5.5, 2.6, 11, 1), BRASS), turn=-28)
    return sword + arm("M-2 0L3 7L12 6", 13, 5.5)


def fists():
    def fist(x, y):
        return part(box(x - 5, y - 5, 11, 10, 4), STEEL, line(f"M{x + 2} {y - 1.6}h5M{x + 2} {y + 1.6}h5", SLATE, 1), depth=1.6)

    return tube("M8 0L22 -1", SLATE, 5) + fist(25, -2) + tube("M-2 0L1 8L10 7", SLATE, 5) + fist(13, 6)


def drawings():
    return [pistol(), smg(), rifle(), heavy(), shotgun(), energy(), blade(), fists()]
