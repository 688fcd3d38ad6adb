"""The object sheet: what stands on a square and can be used, moved or broken. The origin is the cell's centre.

Cells    Content
0-2      door in a west-east wall: closed, open, locked
3        console
4-5      loose cargo: light, heavy
6        canister, in greys for tinting
7        hull pane in a west-east wall
8-10     cracks, broken pane, wreckage
11       glass shard
12-13    action icons: jet, use
14       exhaust plume, its nozzle at the west edge and its tip to the east
15       locked door in a north-south wall, with its padlock upright
16-18    reactor, generator, beacon
19-25    loot icons: scrap, vest, medical kit, experience, alarm, spare drive, injury
"""

import loot
import machines
from cel import ALARM, GEAR, GLASS, LAMP, PALE, SLATE, STEEL, TRIM, TRIM_DARK, TRIM_MID, box, flat, outlined, part
from effects import blurred, fading
from icons import BLACK, cut, solid, stroke
from materials import darker, lighter
from props import EDGE, both_sides, lit, shadow, warning
from svg import INK, ORANGE, WHITE, centred, circle, glow, group, limb, line, mirrored, path, place, rect
from tiles import HAZARD

GO, ICE, FRAME = "#4dff88", "#8fd8ff", "#39455e"
# No fixed crate is violet, so it marks cargo as loose on every deck.
LIGHT_CARGO, HEAVY_CARGO = "#efe0ff", "#5f4a9e"


def jambs(lamp):
    post = rect(-68, -60, 20, 120, INK, 4) + rect(-64, -56, 12, 112, SLATE)
    return both_sides(post, mirrored(rect(-64, -56, 12, 8, GEAR)), rect(-64, -20, 12, 40, INK), rect(-64, -16, 12, 32, lamp))


def leaves(colour):
    leaf = rect(-52, -44, 48, 88, colour) + mirrored(rect(-52, -44, 48, 20, INK), warning(-52, -44, 48, 16))
    return rect(-64, -48, 128, 96, INK) + both_sides(leaf, rect(-12, -24, 8, 48, lighter(colour, 0.6)))


def closed_door():
    lamp = circle(0, 0, 20, INK) + circle(0, 0, 15, GO) + circle(0, 0, 7, lighter(GO, 0.75))
    return leaves(STEEL) + both_sides(path("M-42 0L-28 -13V13Z", FRAME)) + lamp + jambs(GO)


def open_door():
    track = rect(-64, -12, 128, 24, INK, opacity=0.35) + mirrored(rect(-64, -12, 128, 4, GEAR, opacity=0.45))
    stub = rect(-52, -48, 16, 96, INK) + rect(-52, -24, 12, 48, STEEL) + mirrored(rect(-52, -44, 12, 16, HAZARD))
    return track + both_sides(stub) + jambs(GO)


def locked_door(turn=0):
    bar = rect(-56, -16, 112, 32, INK) + rect(-56, -12, 112, 24, ALARM)
    shackle = limb("M-14 -4V-17A14 14 0 0 1 14 -17V-4", PALE, 9, 5)
    keyhole = circle(0, 9, 7, INK) + rect(-3.5, 9, 7, 15, INK)
    padlock = circle(0, 0, 47, INK) + circle(0, 0, 43, "#c92a38") + shackle + flat(box(-25, -7, 50, 37, 5), PALE, keyhole, edge=4)
    return place(0, 0, leaves(SLATE), bar, jambs(ALARM), turn=turn) + place(0, 0, padlock, scale=0.88)


def console():
    stand = lit(box(-14, 20, 28, 28), SLATE) + lit("M-24 42H24L31 54H-31Z", GEAR, depth=4)
    text = line("M-27 -38L-16 -30L-27 -22", WHITE, 6) + line("M-4 -36H28M-4 -23H14", "#0b5f7d", 7, "butt")
    screen = flat(box(-36, -48, 72, 38, 4), "#3fe3f5", path("M-36 -48H36V-42H-36Z", LAMP), text, edge=2)
    keys = rect(-32, 8, 38, 11, GLASS, 2) + line("M-29 13.5H4", STEEL, 5, "butt", stroke_dasharray="6 3")
    buttons = circle(17, 13, 6, GO, stroke=INK, stroke_width=2) + circle(32, 13, 6, ORANGE, stroke=INK, stroke_width=2)
    desk = lit("M-38 1H38L48 22V29H-48V22Z", STEEL, keys, buttons)
    return shadow(54, 42) + glow(0, -14, 63, 49, LAMP, 0.9) + outlined(stand + lit(box(-43, -55, 86, 54, 8), GEAR, depth=3) + screen + desk, 1.5)


def light_cargo():
    handles = both_sides(limb("M-32 -12H-45Q-50 -12 -50 -7V7Q-50 12 -45 12H-32", ORANGE, 5, EDGE))
    straps = both_sides(rect(-21, -30, 10, 60, "#9a63f0"), rect(-23, -6, 14, 12, ORANGE, 2, stroke=INK, stroke_width=2))
    pod = lit(box(-37, -29, 74, 58, 24), LIGHT_CARGO, straps, depth=8)
    return shadow(45, 32) + place(0, -2, outlined(handles + pod, 1.5), turn=-16)


def heavy_cargo():
    handles = both_sides(limb("M-42 -14H-51Q-55 -14 -55 -10V14Q-55 18 -51 18H-42", ORANGE, 5, EDGE))
    lid = path("M-46 -46H46V-18H-46Z", lighter(HEAVY_CARGO, 0.3)) + line("M-46 -18H46", INK, 3)
    ribs = "".join(rect(x, -10, 8, 44, darker(HEAVY_CARGO, 0.55), 2) + rect(x + 8, -10, 3, 44, lighter(HEAVY_CARGO, 0.3)) for x in (-32, -14, 4, 22))
    latch = flat(box(-12, -26, 24, 12), ORANGE, edge=2.5)
    hull = lit("M-30 -43H30L44 -27V29L30 43H-30L-44 29V-27Z", HEAVY_CARGO, lid, ribs, latch, line("M-44 -27L-30 -43H30L44 -27", LIGHT_CARGO, 7))
    return shadow(53, 46) + place(0, -2, outlined(handles + hull, 1.5), turn=7)


def canister():
    valve = lit(box(-8, -50, 16, 18), TRIM_DARK, depth=0) + lit(box(-17, -56, 34, 9, 4), TRIM_MID, depth=0)
    flame = path("M1 -21Q3 -10 11 -3Q18 4 16 13Q13 25 0 25Q-14 25 -16 13Q-17 4 -10 -5Q-8 1 -5 2Q-8 -11 1 -21Z", INK)
    flame += path("M0 8Q8 15 6 19Q4 22 0 22Q-5 22 -6 18Q-7 14 0 8Z", TRIM)
    seams = line("M-30 -20Q0 -14 30 -20", TRIM_DARK, 4)
    body = lit("M-28 -14Q-28 -39 0 -39Q28 -39 28 -14V46H-28Z", TRIM, seams, place(1, 11, flame), depth=7)
    foot = lit("M-30 40Q0 46 30 40V50Q0 58 -30 50Z", TRIM_MID, depth=3)
    return shadow(53, 40) + outlined(valve + body + foot, 1.5)


def pane_posts():
    return both_sides(rect(-68, -60, 16, 120, INK, 4), rect(-64, -56, 8, 112, STEEL))


def rails(width):
    return mirrored(rect(-64, -56, width, 16, INK), rect(-64, -52, width, 8, GEAR))


def pane():
    glints = path("M-22 -40H2L-42 40H-66ZM10 -40H18L-26 40H-34Z", WHITE, opacity=0.6) + path("M52 -14V6L33 40H22Z", WHITE, opacity=0.35)
    rim = rect(-50, -38, 100, 76, "none", stroke=lighter(ICE, 0.6), stroke_width=4, opacity=0.8)
    return rect(-64, -44, 128, 88, ICE, opacity=0.62) + glints + rim + rails(128) + pane_posts()


def cracks():
    """Kept near the centre, so that most of it lands on even the narrowest object."""
    split = path("M20 -36L3 -24L6 -15L-10 -3L-5 8L-16 17L-19 33L-11 19L3 9L-1 -1L14 -13L9 -23Z", INK, stroke=INK, stroke_width=1.5)
    twigs = "M6 -16L-10 -21L-15 -17L-27 -24M-1 8L14 13L17 21L28 24M-6 -2L-20 1L-29 -3"
    light = split.replace(INK, WHITE) + line(twigs, WHITE, 3)
    return place(3, 2.5, light) + split + line(twigs, INK, 3)


def broken_pane():
    west = "M-56 -42H-36L-18 -24L-42 -22L-48 -10L-28 4L-48 10L-44 22L-26 42H-56Z"
    east = "M56 -42H28L46 -26L47 -16L26 -8L47 4L42 18L20 28L38 42H56Z"
    teeth = path(west + east, ICE, fill_opacity=0.7, stroke=lighter(ICE, 0.75), stroke_width=3, stroke_linejoin="miter")
    stub = path("M-64 -52H-34L-42 -44H-64Z", GEAR, stroke=INK, stroke_width=8, paint_order="stroke")
    return teeth + both_sides(mirrored(stub)) + pane_posts()


def wreckage():
    scraps = (
        ("M-40 -14L-20 -30L-6 -20L-15 -14L-12 -4L-30 0Z", GEAR),
        ("M8 12L34 4L40 22L28 20L22 32L12 28Z", GEAR),
        ("M14 -32L36 -20L33 -14L12 -25Z", SLATE),
        ("M-32 22L-14 18L-20 36Z", SLATE),
        ("M2 -8L11 -6L5 2Z", GEAR),
    )
    plates = "".join(part(d, darker(colour, 0.08), depth=3, edge=2) for d, colour in scraps)
    bolts = "".join(circle(x, y, 3, GEAR) for x, y in ((-4, 34), (42, -6), (-42, 12), (-2, -36)))
    return glow(0, 0, 58, 52, INK, 0.55) + group(plates, bolts, opacity=0.8)


def glass_shard():
    sliver = path("M-30 28L-12 -20L34 -32L10 12Z", ICE, fill_opacity=0.85, stroke=WHITE, stroke_width=4)
    return sliver + path("M-30 28L-12 -20L34 -32L-4 -8Z", WHITE, opacity=0.75)


def jet():
    """A pistol fires west, and the arrow over it flies east."""
    pistol = solid("M-12 2H52V22H47L56 56H33L27 34H12V22H-12Z")
    flash = solid("M-17 12L-27 -10L-34 3L-52 -6L-46 7L-62 13L-46 19L-52 32L-34 23L-27 36Z")
    return pistol + flash + stroke("M-22 -33H24", 17) + solid("M20 -59L60 -33L20 -7Z")


def use():
    """A finger comes down on a button."""
    hand = stroke("M-4 -30V10", 18) + stroke("M15 -36V-17M32 -38V-21", 15) + stroke("M-10 -42L-28 -24", 15)
    hand += solid("M-16 -46Q-14 -59 0 -59H26Q39.5 -59 39.5 -44V-30H-13Z")
    hand = cut(hand, line("M6.5 -27V-8M23.5 -27V-8", BLACK, 3.5))
    button = cut(solid("M-34 41V33Q-34 22 -22 22H14Q26 22 26 33V41Z"), line("M-4 -30V10", BLACK, 30)) + rect(-52, 46, 96, 12, WHITE, 4)
    return place(4, 0, hand, button, stroke("M-36 10L-50 0M28 10L42 0", 8))


def plume():
    def tongue(tip, half, alpha):
        d = f"M-58 0C-54 {-half} -22 {-half * 1.3} {tip} 0C-22 {half * 1.3} -54 {half} -58 0Z"
        return fading(d, ((0, alpha), (0.45, alpha * 0.85), (1, alpha * 0.15)))

    return blurred(2, tongue(60, 36, 0.45)) + tongue(48, 25, 0.7) + tongue(14, 15, 1)


def cells():
    drawings = (
        closed_door(), open_door(), locked_door(), console(), light_cargo(), heavy_cargo(), canister(), pane(),
        cracks(), broken_pane(), wreckage(), glass_shard(), jet(), use(), plume(), locked_door(90),
        *machines.drawings(), *loot.drawings(),
    )
    return [centred(drawing) for drawing in drawings]
