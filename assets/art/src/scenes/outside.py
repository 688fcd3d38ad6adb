"""The scenes that are set in open space."""

import loot
import portraits
from cel import ALARM, BONE, BRASS, GEAR, GLASS, LAMP, LEATHER, PALE, SLATE, STEEL, box, flat, oval, part
from machines import CORE, reactor
from materials import ring
from props import lit
from svg import INK, ORANGE, WHITE, around, circle, clipped, group, limb, line, path, place, rect, star

from .stage import exhaust, faded, flipped, halo, kettle, picture, planet, porthole, puffs, rock, ship, starfield, tinted


def space() -> str:
    hoops = group(
        ring(0, 0, 170, "#e8c79a", 26, opacity=0.55), ring(0, 0, 200, "#e8c79a", 9, opacity=0.4), transform="scale(1 0.2)"
    )
    near_half = clipped(rect(-220, 0, 440, 60, WHITE), hoops)
    giant = place(700, 150, hoops, turn=-14) + planet(700, 150, 100, "#7f62c0") + place(700, 150, near_half, turn=-14)
    streaks = line("M60 92l90 -8M130 200l120 -10M190 52l60 -5M30 170l40 -3", "#7fa8e0", 2, opacity=0.6)
    return picture(
        starfield(3, "#0d1836", "#4a6cf0"),
        giant,
        planet(520, 40, 15, "#8fa8d0"),
        streaks,
        place(360, 124, ship(190), turn=-5, scale=1.1),
    )


def lifepod() -> str:
    bands = rect(-84, -80, 16, 160, ALARM) + rect(62, -80, 16, 160, ALARM) + line("M-58 44l12 -8l8 10M84 -20l10 6", SLATE, 3)
    shell = lit(box(-108, -72, 216, 144, 66), PALE, bands, depth=14)
    fittings = lit("M-100 -26L-130 -36V36L-100 26Z", GEAR) + limb("M34 -70L42 -94L62 -98", GEAR, 4, 3)
    lamp = halo(-34, -82, 40, ALARM, 0.16) + flat(box(-46, -92, 24, 26, 10), ALARM, circle(-34, -81, 5, BONE), edge=3)
    fist = part(box(20, 8, 24, 22, 9), "#f9c59b", line("M28 9v8M36 9v8", INK, 1.6), edge=2)
    knocks = line("M122 -30l20 -12M128 0h26M122 30l20 12", BRASS, 6)
    pod = place(560, 128, lamp, fittings, shell, porthole(-2, 0, 48, portraits.headset, colour="#6fcf8f"), fist, knocks, turn=16)
    tumble = line(
        "M408 150A160 130 0 0 0 470 226M424 190A170 150 0 0 0 444 222M716 74A160 130 0 0 0 660 18", "#8fb8e8", 3, opacity=0.6
    )
    beam = path("M205 100L840 -40V290Z", "#ffe9b0", opacity=0.11)
    return picture(
        starfield(8, "#0b1a2c", "#2aa0c0"),
        planet(90, 330, 150, "#27608f"),
        beam,
        tumble,
        pod,
        place(150, 96, ship(50), turn=4, scale=0.58),
    )


def mine(awake: bool = False) -> str:
    horns = around(8, limb("M0 -36V-54", GEAR, 7, 3), flat(oval(0, -57, 6), ALARM if awake else LEATHER, edge=3))
    eye = flat(
        oval(0, 0, 20), ALARM, circle(-6, 2, 10, INK), circle(-2, -3, 3.5, PALE), path("M-22 -22H22V-14L-22 -5Z", SLATE), edge=3
    )
    lid = flat(oval(0, 0, 20), GEAR, line("M-14 2Q0 14 14 2M-9 8l-3 5M0 9v6M9 8l3 5", INK, 3), edge=3)
    return (
        place(0, 0, horns, turn=22)
        + lit(oval(0, 0, 42), SLATE, line("M-44 0H44", INK, 3), circle(18, -27, 7, LEATHER), depth=8)
        + (eye if awake else lid)
    )


def mines() -> str:
    night = "#0c2024"
    spots = ((40, 40), (215, 215), (290, 30), (455, 205), (500, 28), (575, 120), (800, 30), (610, 222))
    far = "".join(place(x, y, faded(mine(), night, 0.6), turn=x, scale=0.3) for x, y in spots)
    near = "".join(
        place(x, y, mine(), turn=turn, scale=size)
        for x, y, turn, size in ((85, 180, -14, 0.95), (185, 48, 12, 0.6), (535, 172, 20, 0.55))
    )
    course = line("M0 96Q100 92 170 128T290 138", LAMP, 3, stroke_dasharray="2 11", opacity=0.7)
    awake = halo(705, 122, 135, ALARM, 0.08) + place(705, 122, mine(awake=True), turn=-6, scale=1.45)
    return picture(starfield(5, night, "#2fb890"), far, course, near, awake, place(372, 120, ship(), turn=-12, scale=0.68))


def hot_hulk() -> str:
    rust = "#7d6a62"
    seams = line("".join(f"M{x} -80V80" for x in range(-280, 300, 70)), "#54443f", 2) + rect(-330, 44, 660, 10, "#9c5630")
    gun = flat(
        "M-4 34L-3 10V-14H-1.5V-34H2.5V-14H5V-4H13V2H5V10L11 14L9 18L4 16L8 34Z", STEEL, rect(-6, 19, 16, 16, LEATHER), edge=2
    )
    guns = "".join(place(x, -8, gun) for x in range(-238, -110, 27))
    racks = flat(box(-254, -48, 146, 80, 6), "#4a3a22", rect(-254, -12, 146, 6, BRASS), guns, edge=3)
    bow = lit("M-330 10L-280 -64H-60L-82 -34L-52 -14L-78 14L-48 36L-70 68H-270Z", rust, seams, racks, depth=9)
    ports = "".join(flat(box(x, -26, 26, 16, 5), GLASS, edge=2) for x in (120, 160, 200))
    stern = lit("M130 -60L150 -96H210L226 -60Z", rust) + lit("M250 -44L300 -56V-6L250 -14ZM250 14L300 6V56L250 44Z", SLATE)
    stern += lit("M66 -66H240L260 -46V48L240 68H56L84 40L60 16L88 -10L58 -36Z", rust, seams, ports, depth=9)
    ribs = limb("M-70 -50H-30L-14 -68M-70 54H70M70 -50H40", "#54443f", 7, 3)
    drops = "".join(
        circle(x, y, r, CORE, opacity=0.8)
        for x, y, r in ((10, -80, 9), (32, -100, 5), (-10, -106, 4), (-14, 80, 7), (22, 94, 5), (-40, 98, 3))
    )
    wreck = place(
        530, 124, ribs, bow, stern, halo(0, 0, 170, CORE, 0.09), place(2, -4, reactor(), turn=10, scale=0.85), drops, turn=-6
    )
    return picture(starfield(14, "#141a16", "#7fb830"), wreck, place(92, 76, ship(40), turn=14, scale=0.5))


def patrol() -> str:
    navy = "#46588c"
    badge = flat("M-20 -18H20V4Q16 20 0 26Q-16 20 -20 4Z", BRASS, place(0, 1, star((14, 6) * 5, navy), turn=-90), edge=2)
    livery = (
        path("M-220 24H200V38H-220Z", PALE)
        + place(30, -8, badge)
        + path("M-132 -16L-84 -38H-28L-44 -16Z", ALARM, stroke=INK, stroke_width=4)
    )
    guns = limb("M-40 62H-132M-40 74H-116", GEAR, 6, 3) + lit(box(-54, 44, 70, 40, 12), SLATE)
    fins = lit("M90 -44L160 -100H190L170 -30ZM90 40L164 92H192L170 30Z", navy) + lit("M164 -26L200 -34V34L164 26Z", GEAR)
    lights = "".join(halo(x, -62, 52, colour, 0.17) for x, colour in ((-6, ALARM), (38, "#4da8ff")))
    lights += flat(box(-18, -72, 32, 26, 8), ALARM, circle(-2, -61, 5, PALE), edge=3) + flat(
        box(18, -72, 32, 26, 8), "#4da8ff", circle(34, -61, 5, PALE), edge=3
    )
    hull = lit("M-214 18L-90 -50H140L172 -30V34L140 54H-130Z", navy, livery, depth=9) + flat(oval(-190, 16, 8, 11), BONE, edge=3)
    cutter = place(580, 116, place(200, 0, flipped(exhaust(90))), guns, fins, lights, hull, turn=-3)
    beam = path("M392 140L0 30V260Z", "#fff3c8", opacity=0.16)
    sweat = "".join(
        place(x, y, flat("M0 -9Q9 4 0 6Q-9 4 0 -9Z", LAMP), turn=turn) for x, y, turn in ((232, 106, 215), (250, 122, 245))
    )
    return picture(starfield(21, "#14122e", "#7a4ad8"), beam, place(160, 150, ship(60), turn=-3, scale=0.68), sweat, cutter)


def for_sale(x: float, y: float, goods: str, scale: float) -> str:
    ticket = place(20, 20, flat("M0 0L7 -6H22V6H7Z", BONE, circle(7, 0, 1.6, INK)), turn=50)
    return place(x, y, line(f"M0 0V{58 - y}", STEEL, 2), place(0, 0, goods, scale=scale), ticket)


def tinker() -> str:
    awning = "".join(
        flat(f"M{x + 6} 26h36l-2 32q-20 20 -40 0Z", BONE if i % 2 else "#e0485f", edge=2.5)
        for i, x in enumerate(range(290, 530, 40))
    )
    stall = flat(box(304, 50, 214, 110), "#5c3a3a", halo(410, 100, 110, BRASS, 0.16), edge=3) + place(
        410, 62, tinted(portraits.goggles().portrait(), "#a071d6")
    )
    patches = "".join(
        place(
            x,
            y,
            flat(box(-w / 2, -13, w, 26), colour, line(f"M{5 - w / 2} -7H{w / 2}", INK, 2.5, stroke_dasharray="0.1 8")),
            turn=turn,
        )
        for x, y, w, colour, turn in (
            (270, 184, 52, "#d9834a", -8),
            (370, 200, 70, STEEL, 3),
            (480, 186, 44, BRASS, 9),
            (566, 180, 48, "#a071d6", -5),
        )
    )
    hull = lit("M196 154H610L668 132Q650 222 540 224H270Q200 216 196 154Z", "#3f9f94", patches, depth=9) + lit(
        box(290, 148, 242, 14), LEATHER, depth=3
    )
    booms = limb("M298 58H120M524 58H760", LEATHER, 5, 3) + limb("M560 152V58M262 152V58", GEAR, 5, 3)
    bulbs = "".join(
        halo(x, 46, 15, colour, 0.2) + flat(oval(x, 46, 5), colour)
        for x, colour in ((124, BRASS), (190, LAMP), (255, ALARM), (590, ALARM), (670, BRASS), (756, LAMP))
    )
    wares = (
        for_sale(146, 108, loot.spare_drive(), 0.62)
        + for_sale(222, 102, loot.vest(), 0.42)
        + for_sale(604, 98, loot.cog(BRASS), 0.75)
    )
    wares += for_sale(726, 116, kettle(), 1.1) + for_sale(664, 90, loot.medical_kit(), 0.34)
    counter = place(336, 129, loot.scrap(), scale=0.4) + place(490, 129, loot.alarm(), scale=0.36)
    engine = puffs("#6f6288", (140, 190, 14), (96, 200, 10), (62, 194, 6)) + lit("M206 170L170 164V206L216 196Z", GEAR)
    return picture(starfield(30, "#21142e", "#d85aa8"), engine, booms, stall, hull, awning, bulbs, wares, counter)


def flare() -> str:
    corona = "".join(circle(20, 130, r, "#ff7a30", opacity=0.13) for r in (640, 480, 360, 280))
    loops = "M170 40C330 -40 440 120 200 130M190 170C280 150 300 240 170 220"
    arches = line(loops, "#f0502a", 30) + line(loops, ORANGE, 17) + line(loops, "#ffe58a", 6)
    spots = "".join(circle(x, y, r, ORANGE) for x, y, r in ((150, 70, 11), (168, 92, 5), (120, 200, 8)))
    sun = (
        place(20, 130, star((228, 196, 214, 196) * 14, "#ff7a30"))
        + circle(20, 130, 196, "#ffb83d")
        + circle(0, 130, 180, "#ffd966")
        + circle(-30, 130, 150, BONE)
    )
    wind = line("M380 40l110 -14M400 110h80M350 176l120 12M540 34l150 -16M520 222l130 12M720 36l70 -6", "#ffc878", 4, opacity=0.75)
    shade = path("M590 68L840 48V214L590 192Z", "#170f22", opacity=0.85)
    rocks = rock(590, 130, 78, "#c98a62", 4) + rock(470, 74, 11, "#c98a62", 2) + rock(430, 214, 15, "#c98a62", 7)
    return picture(
        starfield(2, "#2a1222", "#d8402a"),
        corona,
        arches,
        sun,
        spots,
        wind,
        shade,
        rocks,
        place(748, 132, flipped(ship()), scale=0.55),
    )


def mayday() -> str:
    boxes = ((150, 96, "#c8553d"), (226, 96, "#4b97a0"), (150, 142, "#d9b04a"), (226, 142, "#8f74c0"))
    cargo = "".join(
        lit(box(x, y, 72, 42), colour, line(f"M{x + 18} {y + 8}v26m18 0v-26m18 0v26", INK, 3, opacity=0.3), depth=4)
        for x, y, colour in boxes
    )
    spine = limb("M120 140H320", SLATE, 16, 3) + lit("M140 116L100 104V176L140 164Z", GEAR)
    cabin = lit("M304 84H490Q566 88 570 146Q566 200 490 200H304Z", "#8fc79a", rect(300, 180, 280, 8, BONE), depth=9)
    family = (
        porthole(352, 134, 31, portraits.turban)
        + porthole(432, 134, 31, portraits.headscarf)
        + porthole(510, 140, 25, portraits.cap)
    )
    shirt = "M-8 0H8L17 7L12 13L8 10V24H-8V10L-12 13L-17 7Z"
    washing = limb("M160 94V40M330 84V34", GEAR, 3, 2) + line("M160 42Q245 62 330 36", STEEL, 2)
    washing += "".join(
        place(x, y, flat(shirt, colour), turn=turn, scale=size)
        for x, y, colour, turn, size in ((196, 49, PALE, 8, 1.15), (244, 51, "#ff9fc0", 0, 0.9), (290, 46, BRASS, -10, 0.65))
    )
    leak = puffs("#cfe6f5", (412, 44, 12), (440, 28, 16), (484, 18, 10)) + lit(
        "M372 84V62L382 68L388 56L396 66L404 60V84Z", GEAR, depth=3
    )
    call = limb("M520 92L546 60", GEAR, 4, 2) + halo(548, 57, 26, ALARM, 0.2) + flat(oval(548, 57, 7), ALARM)
    waves = "".join(
        line(f"M{r * 0.9} {-r * 0.35}A{r} {r} 0 0 1 {r * 0.9} {r * 0.35}", ALARM, 5, opacity=1.15 - r / 180)
        for r in (40, 70, 100, 130)
    )
    freighter = group(spine, washing, cargo, leak, call, cabin, family, transform="translate(-30 12) rotate(3 340 140)")
    return picture(
        starfield(41, "#101c34", "#3f7ad8"),
        planet(800, 290, 130, "#4a4a90"),
        freighter,
        place(524, 80, waves, turn=8),
        place(740, 104, flipped(ship(60)), turn=-6, scale=0.55),
    )


SCENES = (space, lifepod, mines, hot_hulk, patrol, tinker, flare, mayday)
