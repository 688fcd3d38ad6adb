"""Portraits with no human face: the mook, the machines and the beasts."""

from cel import (
    ALARM,
    BONE,
    BRASS,
    CHITIN,
    GEAR,
    GLASS,
    HIDE,
    LAMP,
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
from faces import Bust, armour, jumpsuit
from nonhumans import lens
from svg import INK, circle, line, path, rect


def mask() -> Bust:
    spikes = part("M-24 56L-40 42L-26 37L-34 17L-16 23L-10 7L2 19L17 7L20 23L35 20L27 44Z", TRIM)
    slits = (
        path("M-13 41L1 48L-1 54L-12 52ZM25 41L10 48L12 54L23 52Z", INK) + circle(-5, 49, 1.8, ALARM) + circle(17, 49, 1.8, ALARM)
    )
    teeth = line("M-3 64V74M3 65V78M9 65V78M15 64V73", INK, 2) + line("M12 28L9 35L13 38", shade(shade(BONE)), 1.4)
    plate = part("M-17 34Q4 23 26 34Q32 60 17 79H-4Q-23 62 -17 34Z", BONE, slits, teeth)
    return Bust(jumpsuit(SLATE), spikes + part(oval(0, 49, 26, 27), TRIM_MID) + plate)


def helmet() -> Bust:
    visor = flat("M-14 38H31V52L23 57H-7L-14 51Z", GLASS, line("M-6 46H25", BRASS, 6), line("M10 46H22", BONE, 2.4))
    shell = part(
        "M-27 30L-14 14H18L31 30V66L20 80H-12L-27 66Z",
        STEEL,
        path("M-4 12H12V32H-4Z", TRIM),
        visor,
        line("M0 65V74M7 65V74M14 65V74", SLATE, 2.6),
        depth=4,
    )
    stacks = part(box(-41, 56, 10, 30, 1), GEAR, rect(-41, 59, 10, 4, LAMP))
    return Bust(stacks + armour(SLATE), shell + part(box(-34, 37, 13, 24, 4), TRIM))


def drone_lens() -> Bust:
    pods = "".join(
        tube(f"M{x} 52V26", GEAR, 3) + flat(oval(x, 23, 10, 2), PALE) + part(box(x - 7, 42, 14, 24, 5), TRIM_MID)
        for x in (-34, 34)
    )
    shell = part(oval(0, 52, 31), TRIM, rect(-32, 49, 30, 5, TRIM_DARK), depth=5)
    stand = part(box(-14, 76, 28, 32), GEAR, rect(-14, 90, 28, 4, LAMP))
    return Bust(stand, pods + shell + flat(oval(6, 51, 19), STEEL) + lens(7, 51, 14, ALARM))


def sensor() -> Bust:
    mount = part(box(-11, 66, 22, 24), STEEL) + part("M-40 108L-32 87H32L40 108Z", TRIM_MID)
    hazard = (
        rect(-36, 60, 72, 12, BRASS)
        + line("".join(f"M{x} 74l10 -16" for x in range(-38, 36, 14)), INK, 5, "butt")
        + rect(-36, 54, 72, 6, TRIM_MID)
    )
    dish = tube("M-18 30L-20 20L-11 11", GEAR, 3) + part("M-31 8Q-33 28 -9 26Z", PALE)
    housing = part("M-35 37L-26 28H22L35 41V72H-35Z", TRIM, hazard, line("M-27 40H-14M-27 47H-14", TRIM_DARK, 3), depth=4)
    return Bust(mount, dish + housing + lens(14, 46, 11, ALARM) + lens(-4, 50, 3.5, LAMP))


def tusks() -> Bust:
    glare = "".join(
        flat(d, BRASS, circle(x, 46, 2.4, INK))
        for d, x in (("M-17 40L-2 45L-4 50L-15 49Z", -8), ("M25 40L10 45L12 50L23 49Z", 17))
    )
    ears = part("M-26 40L-43 32Q-42 52 -26 56ZM28 40L43 32Q42 52 28 56Z", HIDE)
    skull = part(box(-29, 16, 60, 60, 22), HIDE, glare, line("M1 54V56M8 54V56", INK, 2.6), depth=4)
    plate = part("M-30 37Q-30 10 1 10Q31 10 32 36L4 39L-14 34Z", TRIM, *(circle(x, 29, 1.8, PALE) for x in (-18, 4, 22)))
    jaw = part("M-31 60Q2 66 34 60Q38 88 2 88Q-34 88 -31 60Z", HIDE, depth=4)
    teeth = part("M-22 68Q-31 58 -25 45Q-21 58 -12 67ZM26 68Q36 58 31 45Q26 58 16 67Z", BONE, depth=1.5) + flat(
        "M-5 65L-2 60L1 65ZM5 65L8 60L11 65Z", BONE, edge=1
    )
    return Bust(armour(HIDE), ears + skull + plate + jaw + teeth)


def mandibles() -> Bust:
    shell = part(
        "M-43 108Q-46 34 0 32Q46 34 43 108Z", TRIM_MID, line("M-44 80Q0 56 44 80M-44 98Q0 78 44 98", TRIM_DARK, 2.4), depth=4
    )
    feelers = tube("M-8 32Q-12 12 -28 12M12 32Q16 12 31 12", CHITIN, 3) + flat(oval(-29, 13, 4) + oval(32, 13, 4), BRASS)
    jaws = part("M-19 66Q-26 88 -2 92Q-11 82 -6 70ZM23 66Q30 88 7 92Q15 82 10 70Z", BONE, depth=1.5)
    stare = "".join(
        flat(oval(x, y, r), BRASS, circle(x + r / 5, y, r / 2, INK))
        for x, y, r in ((-10, 52, 9), (15, 52, 9), (-3, 36, 3), (8, 36, 3))
    )
    face = part(oval(2, 52, 28, 25), TRIM, line("M-3 68L0 71L2 68L5 71L8 68", INK, 1.8), depth=4)
    return Bust(shell, feelers + jaws + face + stare)


def busts() -> list[Bust]:
    return [mask(), helmet(), drone_lens(), sensor(), tusks(), mandibles()]
