"""The bodies of machines and beasts, on the same ground and shoulder lines as the humans."""

from cel import (
    ALARM,
    BONE,
    BRASS,
    CHITIN,
    GEAR,
    GLASS,
    HIDE,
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
    shade,
    tube,
)
from svg import INK, circle, line, path, place, rect


def lens(x: float, y: float, r: float, colour: str) -> str:
    return flat(oval(x, y, r), GLASS, circle(x + r / 8, y, r * 0.66, colour), circle(x + r / 4, y - r / 4, r / 4, PALE))


def powersuit():
    def leg(colour):
        shin = part("M-9 -22H7L11 -16L8 -5H-10L-12 -15Z", colour, rect(-2, -18, 9, 3, TRIM_DARK))
        return shin + part("M-14 0L-11 -7H9L16 -3V0Z", STEEL, depth=1.6)

    stacks = "".join(part(box(x, y, 8, 22, 1), GEAR, rect(x, y + 2, 8, 3, LAMP)) for x, y in ((-31, 9), (-20, 7)))
    hips = tube("M-19 66L-9 58H9L19 66", SLATE, 10)
    far = part(box(29, 38, 11, 14), GEAR) + part("M20 19H35L43 28V42H22Z", TRIM_MID)
    vents = line("M-6 57H14M-4 61H12", TRIM_DARK, 2)
    hull = part("M-24 24L-12 15H17L29 29V46L16 65H-12L-24 48Z", TRIM, vents, depth=4)
    visor = flat("M0 26H22V35L17 38H4L0 34Z", GLASS, line("M5 31H19", BRASS, 3.4), edge=1)
    head = part("M-6 23L0 16H17L24 25V39L18 45H1L-6 38Z", STEEL, visor)
    rocket_tubes = "".join(flat(oval(x, 31, 2.3), ALARM, edge=1.2) for x in (-34, -26.5, -19))
    near = part(box(-38, 44, 19, 14), GEAR) + part(
        "M-44 29L-35 20H-17L-11 28V47H-44Z", TRIM, rocket_tubes, rect(-44, 39, 34, 3.5, PALE)
    )
    return stacks + far + hips + place(20, 86, leg(TRIM_MID)) + place(-20, 86, leg(TRIM)) + hull + head + near


def drone():
    def fan(x):
        jet = flat(f"M{x - 4} 44L{x} 57L{x + 4} 44Z", LAMP, edge=1)
        return jet + tube(f"M{x} 34V28", GEAR, 2) + flat(oval(x, 27, 11, 1.8), PALE) + part(box(x - 6, 33, 12, 11, 4), TRIM_MID)

    mount = flat("M-5 62L0 76L5 62Z", LAMP, edge=1) + part(box(-7, 53, 14, 10), GEAR)
    shell = part(oval(0, 40, 17, 16), TRIM, rect(-18, 38, 20, 3, TRIM_DARK), depth=3.5)
    return tube("M-24 39H24", GEAR, 4) + fan(-25) + fan(25) + mount + shell + lens(6, 39, 7.5, ALARM)


def turret():
    def leg(side):
        return tube(f"M0 68L{side * 17} 72L{side * 24} 83", TRIM_MID, 6) + flat(box(side * 24 - 6, 83, 12, 3.5, 1), STEEL)

    tripod = tube("M0 70V83", GEAR, 5) + flat(box(-5, 83, 10, 3.5, 1), STEEL) + leg(-1) + leg(1)
    column = part(box(-9, 60, 18, 13), STEEL)
    dish = tube("M-10 38L-13 29L-7 23", GEAR, 2) + part("M-20 20Q-21 35 -5 33Z", PALE)
    hazard = rect(-25, 54, 18, 8, BRASS) + line("M-24 63L-18 53M-17 63L-11 53", INK, 2.6, "butt")
    housing = part("M-24 43L-18 37H11L20 46V62H-24Z", TRIM, hazard, line("M-18 44H-8M-18 48H-8", TRIM_DARK, 2))
    return tripod + column + dish + housing + lens(9, 43, 5, ALARM)


def brute():
    def leg(x, colour):
        claws = "".join(flat(f"M{x + at} 86l2 -5l5 5Z", BONE, edge=1) for at in (1, 7))
        return part(f"M{x - 10} 64H{x + 10}L{x + 8} 79L{x + 11} 86H{x - 11}L{x - 8} 78Z", colour) + claws

    spines = "".join(
        place(x, y, part("M-5 3Q-5 -6 -1 -11Q1 -4 5 3Z", BONE, depth=1.5), turn=turn)
        for x, y, turn in ((-33, 32, -55), (-23, 21, -32), (-8, 17, -10))
    )
    bulk = part("M-39 48Q-38 14 -4 13Q22 12 30 36Q34 60 20 74H-24Q-38 66 -39 48Z", HIDE, depth=4)
    studs = "".join(circle(x, y, 1.7, PALE) for x, y in ((-33, 44), (-23, 44), (-13, 41), (-4, 35)))
    shell = part("M-41 49Q-41 14 -6 12Q8 12 14 17Q6 48 -41 49Z", TRIM, line("M-32 26Q-14 32 0 15", TRIM_DARK, 2), studs, depth=4)
    kilt = part(
        "M-30 61Q-2 67 26 60L27 75L17 73L10 81L-1 75L-11 81L-19 74L-30 76Z", TRIM, line("M-31 62Q-2 68 27 61", LEATHER, 5)
    )
    glare = (
        path("M16 30L25 33L23 37L17 36ZM38 30L30 33L32 37L37 36Z", INK) + circle(21, 34, 1.7, BRASS) + circle(34, 34, 1.6, BRASS)
    )
    head = part(box(8, 20, 31, 28, 12), HIDE, glare) + part("M7 31Q7 17 24 17Q39 17 40 28L28 30L14 27Z", TRIM)
    jaw = part("M10 41H42Q44 53 30 53H20Q10 52 10 41Z", HIDE)
    tusks = flat("M14 45Q9 39 12 33Q14 39 19 44Z", BONE, edge=1.2) + flat("M36 44Q41 39 42 32Q46 40 41 45Z", BONE, edge=1.2)
    return spines + leg(15, shade(HIDE)) + leg(-20, HIDE) + bulk + kilt + shell + head + jaw + tusks


def critter():
    far = tube("M-14 72L-25 70L-31 83.5M8 72L22 76L27 83.5", shade(CHITIN), 2.6)
    near = tube("M-11 74L-19 77L-21 84.5M-4 75L-8 80L-7 84.5M4 75L11 79L13 84.5", CHITIN, 2.8)
    sting = tube("M-20 65Q-31 58 -23 49", TRIM_MID, 4.5) + flat("M-25 47Q-19 42 -12 48Q-18 48 -21 52Z", BONE)
    shell = part(
        "M-23 72Q-24 53 -5 53Q11 53 12 72Q-6 79 -23 72Z", TRIM, line("M-14 54Q-9 63 -12 76M-3 52Q3 62 0 76", TRIM_DARK, 2)
    )
    feelers = tube("M14 59Q13 50 20 47M19 60Q22 53 28 54", CHITIN, 1.3)
    fangs = flat("M22 67Q32 66 31 75Q27 71 21 72Z", BONE, edge=1.2)
    eyes = "".join(flat(oval(x, 64, r), BRASS, circle(x + 0.8, 64, r / 2, INK), edge=1) for x, r in ((22, 2.6), (15, 3.6)))
    return far + sting + shell + near + feelers + fangs + part(oval(15, 66, 9.5, 8.5), TRIM) + eyes


def bodies():
    return [powersuit(), drone(), turret(), brute(), critter()]
