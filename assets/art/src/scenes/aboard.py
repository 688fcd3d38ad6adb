"""The scenes that are set indoors."""

import humans
import loot
import masks
import portraits
from cel import ALARM, BONE, BRASS, GEAR, GLASS, HIDE, LAMP, LEATHER, PALE, SLATE, STEEL, box, flat, outlined, oval, part, tube
from props import lit
from svg import INK, around, circle, group, limb, line, path, place, rect, star

from .stage import (
    CREW,
    HEIGHT,
    WIDTH,
    coin,
    crate,
    faded,
    flipped,
    halo,
    kettle,
    person,
    picture,
    planet,
    rock,
    room,
    screen,
    ship,
    sparkle,
    standing,
    tinted,
    window,
)

OLIVE_DRAB, BOOSTER = "#8c9a5a", "#c8ff4d"


def jar(x: float, y: float, colour: str, *specimen: str) -> str:
    return place(x, y, flat(box(-16, -42, 32, 42, 6), colour, *specimen, edge=2.5), flat(box(-14, -48, 28, 8), GEAR, edge=2.5))


def surgeon() -> str:
    light = path("M372 44H428L560 222H240Z", "#e8fff4", opacity=0.14) + limb("M400 0V22", GEAR, 5, 3)
    light += flat(oval(400, 45, 20, 8), BONE, edge=2.5) + lit("M358 44Q364 18 400 18Q436 18 442 44Z", STEEL, depth=4)
    table = lit("M376 180H424L432 214H462V224H338V214H368Z", GEAR) + lit(box(268, 168, 258, 14, 6), STEEL, depth=3)
    patient = lit(box(270, 150, 74, 18, 9), PALE, depth=3) + place(
        352, 146, place(0, -78, tinted(outlined(portraits.mohawk().head), CREW)), turn=-62, scale=0.95
    )
    patient += place(492, 152, place(0, -86, humans.boot(0, LEATHER)), turn=-90, scale=2.6)
    patient += lit(
        "M346 170Q340 130 380 130Q420 128 440 142Q462 138 478 142V188Q410 196 346 188Z", "#8fd8c8", line("M366 134V190", PALE, 10)
    )
    blade = flat("M-3 -4V-34L8 -31" + "l-2.5 2l2.5 2" * 6 + "V-4Z", STEEL, edge=1.2) + tube("M1 -4V4", LEATHER, 4)
    doctor = person(humans.civilian, portraits.glasses, "#eaf6ff", near=(-4, 68), far=(31, 52), held=place(31, 49, blade, turn=14))
    pulse = screen(96, 58, 116, 68, line("M4 38H32L42 14L56 56L66 30L72 38H112", "#5dffb0", 4)) + limb(
        "M154 135V218M130 220H178", GEAR, 5, 3
    )
    eyeball = flat(oval(0, -20, 9), PALE, circle(-3, -20, 4, INK))
    jars = (
        jar(706, 110, "#8fd86a", eyeball)
        + jar(750, 110, "#f08fb4", place(0, -20, loot.cog(STEEL), scale=0.35))
        + jar(794, 110, LAMP, tube("M-5 -10L5 -30", BONE, 5))
    )
    shelf = jars + lit(box(676, 112, 148, 9), LEATHER, depth=2) + place(752, 192, loot.medical_kit(), scale=0.58)
    return picture(room("#24565a"), light, pulse, shelf, standing(598, flipped(doctor), 2.15), table, patient, sparkle(492, 76, 10))


def die(x: float, y: float, turn: float, scale: float, colour: str, pips: str) -> str:
    """The pips are digits, laid out as on a telephone."""
    ink = PALE if colour == ALARM else INK
    dots = "".join(circle((int(pip) - 1) % 3 * 14 - 14, (int(pip) - 1) // 3 * 14 - 14, 5, ink) for pip in pips)
    sides = lit("M-26 -22L-12 -38H34Q38 -38 38 -34V12L22 26Z", colour, line("M24 -24L36 -36", INK, 2), depth=40)
    spin = line("M-50 -14A52 52 0 0 1 -26 -46M54 16A56 56 0 0 1 28 48", BONE, 3, opacity=0.5)
    return place(x, y, spin, sides, lit(box(-26, -26, 52, 52, 8), colour, dots, depth=0), turn=turn, scale=scale)


def dice() -> str:
    ore = "".join(
        rock(x, y, r, "#8f7a70", x)
        for x, y, r in ((30, 214, 48), (96, 236, 36), (818, 210, 50), (40, 60, 15), (300, 214, 13), (800, 44, 12))
    )
    thrower = place(150, 206, person(humans.rigger, portraits.beard, BRASS, near=(-24, 60), far=(36, 50)), turn=18, scale=1.95)
    rival = place(
        756, 196, flipped(person(humans.crew, portraits.eyepatch, CREW, near=(-26, 46), far=(30, 42))), turn=-24, scale=1.85
    )
    watcher = place(560, -8, person(humans.brawler, portraits.mohawk, "#6fcf8f", far=(28, 60)), turn=168, scale=1.55)
    stakes = "".join(coin(x, y, x) for x, y in ((290, 50), (318, 30), (470, 208), (500, 190), (600, 196), (628, 214), (446, 36)))
    thrown = die(342, 122, -18, 1.05, PALE, "13579") + die(448, 122, 24, 0.8, ALARM, "357") + die(396, 46, 50, 0.45, PALE, "19")
    return picture(room("#5a3f2e"), halo(400, 116, 190, BRASS, 0.07), ore, watcher, thrower, rival, stakes, thrown)


def pump(x: float) -> str:
    hose = limb("M28 -84Q58 -80 52 -40Q48 -14 36 -50", SLATE, 5, 2.5)
    gauge = flat(oval(0, -84, 17), BONE, line("M0 -82L9 -94", ALARM, 3), edge=2.5)
    drop = path("M0 -54Q18 -26 0 -24Q-18 -26 0 -54Z", BONE)
    return place(
        x,
        214,
        hose,
        lit("M-28 0V-92Q-28 -114 0 -114Q28 -114 28 -92V0Z", "#d8484a", gauge, drop),
        lit(box(-34, -8, 68, 12), GEAR, depth=3),
    )


def sergeant() -> str:
    chalk = line(
        "M16 18l14 14m0 -14l-14 14M16 56l14 14m0 -14l-14 14M42 26Q84 8 98 38m-12 -5l12 5l3 -13M42 64H80m-9 -7l9 7l-9 7", BONE, 3
    )
    chalk += circle(102, 60, 10, "none", stroke=BONE, stroke_width=3)
    board = (
        limb("M160 130L146 214M240 130L254 214", LEATHER, 6, 3)
        + lit(box(130, 42, 140, 102), LEATHER, depth=3)
        + place(138, 50, flat(box(0, 0, 124, 86), "#23443a", chalk))
    )
    cane = tube("M-27 56L-56 30", LEATHER, 2)
    old_man = person(humans.officer, portraits.grizzled, OLIVE_DRAB, near=(-27, 56), far=(31, 52), held=cane, nod=5)
    shout = line("M408 96l24 -14M414 116h30M412 136l20 10", BRASS, 5)
    rank = (
        (530, person(humans.crew, portraits.buzzcut, near=(-17, 36), nod=-4)),
        (635, person(humans.rifleman, portraits.ponytail, near=(-17, 36), nod=-4)),
        (750, person(humans.crew, portraits.cap, near=(-12, 72), far=(17, 72), nod=-18)),
    )
    view = window(470, 42, 330, 92, planet(520, 170, 90, "#b08a5a"), place(694, 70, ship(), scale=0.3))
    return picture(
        room("#454a38"),
        view,
        pump(56),
        board,
        standing(334, old_man, 2.2),
        shout,
        *(standing(x, flipped(figure), 1.65) for x, figure in rank),
    )


def water_tank(x: float) -> str:
    drop = path(f"M{x + 55} 104q28 42 0 46q-28 -4 0 -46Z", LAMP)
    hoops = rect(x, 84, 110, 8, SLATE) + rect(x, 186, 110, 8, SLATE)
    return limb(f"M{x + 55} 60V0", SLATE, 10, 3) + lit(box(x, 50, 110, 176, 30), "#3f74a8", hoops, drop, depth=12)


def tin(x: float, y: float, turn: float) -> str:
    lid = flat("M-9 -12L4 -24L9 -19L-4 -11Z", STEEL)
    return place(
        x, y, lid, flat(box(-10, -12, 20, 24), STEEL, rect(-10, -6, 20, 13, ALARM), circle(0, 0.5, 3.5, BONE), edge=2), turn=turn
    )


def stowaway() -> str:
    bulk = lit("M392 226Q370 60 560 52Q750 60 728 226Z", HIDE, depth=16) + lit(
        "M400 150Q410 62 500 58L480 140ZM720 150Q710 62 620 58L640 140Z", "#8f74c0"
    )
    head = place(560, -8, flipped(tinted(outlined(masks.tusks().head, 0.3), "#8f74c0")), scale=2.05)
    feet = "".join(lit(oval(x, 216, 38, 18), HIDE, line(f"M{x - 12} 218v16m24 0v-16", INK, 3)) for x in (492, 640))
    paw = tin(452, 150, -14) + lit(box(416, 152, 62, 44, 20), HIDE, line("M456 166h22M456 180h22", INK, 3))
    tanks = faded(water_tank(292) + water_tank(700), "#141a2c", 0.35)
    torch = place(29, 58, flat("M-4 -2.5H6L11 -5V5L6 2.5H-4Z", BRASS, edge=1.2), turn=-10)
    finder = person(humans.crew, portraits.headset, near=(-24, 48), far=(27, 60), held=torch, nod=-12)
    beam = path("M176 170L700 -60H840V200Z", "#ffeeb0", opacity=0.15)
    litter = (
        tin(250, 218, 80) + tin(350, 222, -60) + tin(384, 216, 10) + tin(566, 222, 100) + tin(740, 220, -20) + tin(790, 224, 70)
    )
    return picture(room("#1c2540"), bulk, head, tanks, feet, paw, litter, beam, standing(120, finder, 1.55))


def syringe(x: float, y: float, turn: float = 0) -> str:
    fittings = limb("M0 -34V-52", STEEL, 1.5, 1.5) + limb("M0 24V40M-8 40H8", STEEL, 4, 2)
    barrel = flat(box(-10, -34, 20, 60, 5), BOOSTER, path("M3 -22L-6 -2H0L-3 14L7 -7H1Z", INK), edge=2.5)
    return place(x, y, fittings, barrel, turn=turn)


def stims() -> str:
    wall = "#3a2c58"
    foam = flat(box(82, 44, 236, 120, 6), "#252a1c", rect(268, 66, 24, 76, INK, 8), halo(180, 104, 110, BOOSTER, 0.1))
    lid = lit(box(70, 32, 260, 140, 12), OLIVE_DRAB, foam) + "".join(syringe(x, 108) for x in (118, 172, 226))
    badge = place(200, 198, star((17, 7) * 5, BONE), turn=-90)
    case = lid + lit(box(58, 168, 284, 56, 8), OLIVE_DRAB, badge, rect(90, 168, 18, 22, STEEL), rect(292, 168, 18, 22, STEEL))
    runner = person(
        humans.brawler, portraits.goggles, near=(-28, 62), far=(30, 48), held=place(31, 40, syringe(0, 0, 12), scale=0.3)
    )
    echoes = "".join(
        place(x, 212, faded(runner, colour, 1), turn=14, scale=2)
        for x, colour in ((450, "#4f5058"), (520, "#6c8255"), (590, "#9cc452"))
    )
    streaks = line("M372 70h70M356 120h60M380 166h40M470 36h110", BOOSTER, 3, opacity=0.7)
    sparks = "".join(
        place(x, y, flat("M4 -16L-8 3H-1L-4 16L9 -4H2Z", BOOSTER), turn=turn)
        for x, y, turn in ((786, 62, 30), (796, 160, 70), (650, 36, -30))
    )
    return picture(room(wall), case, streaks, echoes, place(668, 212, runner, turn=14, scale=2), sparks)


def victory() -> str:
    rays = (
        rect(0, 0, WIDTH, HEIGHT, "#1f5a86")
        + place(420, 200, around(14, path("M0 0L600 -66V66Z", "#2a74a4")))
        + halo(420, 150, 230, LAMP, 0.12)
    )
    deck = rect(0, 206, WIDTH, 34, "#22314b") + rect(0, 206, WIDTH, 3, INK)
    flag = tube("M30 78V10", STEEL, 2) + flat(
        "M31 11Q42 6 50 12T70 12L64 22L70 32Q58 37 50 31T31 31Z", CREW, place(45, 20, star((7, 3) * 5, BONE), turn=-90)
    )
    captain = place(410, 176, person(humans.officer, portraits.braids, near=(-29, 42), far=(29, 54), held=flag), scale=1.8)
    left = standing(250, person(humans.rigger, portraits.beard, near=(-30, 38), far=(30, 38), nod=-8), 1.75, 228)
    right = place(610, 210, flipped(person(humans.brawler, portraits.curls, near=(-30, 40), far=(31, 38))), turn=8, scale=1.7)
    haul = (
        crate(342, 176, 76, 54)
        + crate(420, 176, 76, 54, "#ad7443")
        + crate(60, 160, 84, 68)
        + place(102, 141, loot.spare_drive(), turn=38, scale=0.62)
    )
    haul += place(752, 186, loot.scrap(), scale=0.9) + place(526, 208, loot.medical_kit(), scale=0.42)
    coins = "".join(coin(x, y, x) for x, y in ((170, 222), (318, 228), (680, 226), (160, 60), (312, 40), (690, 50), (742, 96)))
    return picture(
        rays,
        deck,
        haul,
        left,
        right,
        captain,
        coins,
        *(sparkle(x, y, 10, BONE) for x, y in ((60, 60), (220, 30), (570, 30), (790, 54), (720, 140))),
    )


def defeat() -> str:
    wall = "#262c44"
    view = window(60, 44, 240, 90, planet(120, 150, 70, "#3a4a78")) + line(
        "M252 44l-14 26l10 14l-20 22M238 70l-22 -4M248 84l22 10", STEEL, 2
    )
    siren = halo(770, 40, 150, ALARM, 0.07) + place(770, 42, loot.alarm(), turn=180, scale=0.4)
    bandage = tube("M-14 31L16 24", PALE, 5) + circle(7, 26, 2.2, ALARM)
    hurt = person(
        humans.marine, portraits.scar, near=(0, 68), far=(14, 70), held=group(bandage, transform="rotate(14 2 50)"), nod=14
    )
    crutch = tube("M24 57V87M19 57H29M24 68h5", LEATHER, 2.4) + flat(
        box(2, 74, 16, 12, 4), PALE, line("M2 79l16 -2M2 83l16 -2", GEAR, 1)
    )
    lame = person(humans.crew, portraits.buzzcut, far=(27, 66), held=crutch, nod=10)
    mug = flat(box(8, 59, 9, 10), PALE, edge=1.2)
    wrapped = person(humans.sniper, portraits.headset, "#7f93c0", near=(6, 66), far=(17, 66), held=mug, nod=12)
    crew = standing(356, lame, 1.9) + standing(500, hurt, 1.9) + standing(650, flipped(wrapped), 1.8)
    tea = crate(110, 178, 84, 46) + place(152, 158, kettle()) + line("M186 138q-8 -10 0 -18t0 -18", STEEL, 3, opacity=0.5)
    kit = (
        place(776, 204, loot.medical_kit(), turn=14, scale=0.46)
        + part(oval(244, 218, 16, 8), PALE, depth=2)
        + flat(oval(244, 216, 5, 2), GLASS, edge=0.5)
    )
    return picture(room(wall), view, faded(tea + kit + crew, wall, 0.2), siren)


SCENES = (surgeon, dice, sergeant, stowaway, stims, victory, defeat)
