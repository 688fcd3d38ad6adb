"""Rust and soot over bare ribs, buckled plates and red emergency lamps."""

import random

import floor_props as marks
import skies
import wall_props as fittings
from materials import blob, box, darker, lighter, polygon, ring, rivets, shard, slots
from svg import INK, circle, glow, line, path, place, rect
from walls import EAST, NORTH, WEST, block, run

FLOOR, SEAM, LIGHT, GROOVE = "#463e3c", "#2b2525", "#524946", "#3a3332"
WALL, RUST, SOOT = "#8c7c70", "#9c5630", "#1a1212"
LAMP = "#ff5240"
WALL_TONE = 100
FLOOR_CORNER, TEAR = 0, 20
sky = skies.cracked_world


def plate(colour=FLOOR):
    out = rect(0, 0, 128, 128, SEAM) + path("M4 4H76L82 8L90 4H128V120L120 128H4V52L7 44L4 38Z", colour)
    return out + rect(8, 4, 52, 4, LIGHT) + rivets((16, 112), (16,), LIGHT) + rivets((16,), (112,), GROOVE)


def floors():
    def rust(x, y, r, seed):
        return shard(x, y, r, RUST, seed, opacity=0.11) + shard(x, y, r * 0.55, RUST, seed + 1, opacity=0.1)

    patch = rect(-32, -24, 64, 48, "#4d4846") + rect(-32, 24, 64, 4, GROOVE) + rivets((-26, 22), (-18, 14), SEAM)
    return [
        plate(),
        plate("#483e3a") + rust(44, 84, 36, 2) + rust(98, 40, 16, 5),
        plate("#413a39") + line("M128 40L96 52L84 76L56 84L48 104M96 52L80 36", GROOVE, 4),
        plate() + rect(28, 32, 76, 68, GROOVE) + slots(36, (40, 80), 60, SEAM, LIGHT) + place(36, 56, slots(0, (0,), 56, SEAM, LIGHT), turn=12),
        plate() + rust(70, 70, 48, 9) + place(64, 64, patch, turn=-9),
        plate("#423b3a") + path("M128 76V128H68L92 112L100 90Z", SEAM) + path("M128 76L100 90L92 112L68 128L84 88Z", LIGHT),
        plate("#4a413d") + rust(84, 44, 34, 14) + line("M24 92L52 76M30 104L64 84", LIGHT, 3),
    ]


def crates():
    paint = "#7f9a90"
    wreck = box(paint, "#3f504b") + "".join(rect(24, y, 80, 8, darker(paint, 0.35), 2) for y in (28, 44, 60, 76))
    for x in (28, 88):
        wreck += rect(x, 16, 12, 76, "#b0703f") + rect(x, 92, 12, 24, "#633a24")
    wreck += path("M48 16L58 34L66 28L76 42L84 16Z", SOOT) + rect(52, 100, 24, 8, "#c9a544")

    def drum(colour):
        side = rect(-22, 0, 44, 36, darker(colour, 0.5), 12) + line("M-22 16Q0 36 22 16", darker(colour, 0.75), 3, "butt")
        lid = circle(0, 0, 22, lighter(colour, 0.3)) + circle(0, 0, 17, darker(colour, 0.25)) + circle(2, 2, 14, colour)
        return rect(-26, -26, 52, 66, INK, 22) + side + lid

    drums = box("#4a3a30", "#4a3a30")
    for x, y, colour in ((40, 36, "#b0703f"), (88, 36, "#b89a48"), (40, 78, "#b89a48"), (88, 78, "#a85a3a")):
        drums += place(x, y, drum(colour))
    return wreck, drums


def bites(mask, rng):
    """Notches torn from the open edges."""
    out = ""
    for side, turn in ((NORTH, 0), (EAST, 90), (WEST, 270)):
        if not mask & side:
            x, deep = rng.randrange(40, 64), rng.randrange(12, 20)
            notch = [(x - 4, 0), (x + 8, deep), (x + 16, deep - 6), (x + 24, deep - 3), (x + 34, 0)]
            out += polygon(notch, INK, transform=f"rotate({turn} 64 64)")
    return out


def wall(mask):
    rng = random.Random(mask)
    top = ""
    for r, colour, opacity in ((44, RUST, 0.5), (34, RUST, 0.4), (18, "#6e3a24", 0.45)):
        top += shard(rng.randrange(32, 96), rng.choice((24, 84, 96)), r, colour, rng.random(), opacity=opacity)
    girder = run(mask)
    top += line(girder, darker(WALL, 0.55), 28, "square") + line(girder, "#7a6357", 20, "square")
    top += line(girder, darker(WALL, 0.68), 9, stroke_dasharray="0.1 25.5")
    top += glow(rng.randrange(44, 84), rng.randrange(44, 84), 44, 44, SOOT, 0.45)
    face = "".join(path(f"M{x} 96h{wide}l-3 {rng.randrange(14, 28)}h{6 - wide}Z", "#6e3c24") for x, wide in ((12, 16), (52, 10), (88, 22)))
    face += rect(rng.randrange(32, 80, 4), 108, 20, 16, SOOT)
    return block(mask, (WALL, "#b8a898", "#9c8a7a", "#493a35"), top, face, corner=8) + bites(mask, rng)


def hull():
    out = rect(0, 0, 128, 128, WALL) + rect(8, 8, 112, 112, darker(WALL, 0.12)) + blob(52, 76, 38, RUST, 6, opacity=0.6)
    return out + "".join(ring(x, y, 3, SOOT, 3, opacity=0.5) for x in (24, 104) for y in (24, 104))


def floor_props():
    return [
        marks.scorch(1), marks.cracks(), marks.stain(SOOT, 12, 0.35), marks.cable("#b8683c", 70),
        marks.scrap("#b5a596", 2), marks.stencil("3", "#d0b890") + marks.scrap(FLOOR, 5), marks.stain(RUST, 21, 0.22), marks.footprints("#c8b8a8"),
    ]


def wall_props():
    return [
        fittings.round_lamp(LAMP, caged=True), fittings.beacon(LAMP), fittings.broken_screen(), fittings.gash(WALL),
        fittings.loose_wires(), place(0, 2, fittings.warning("#c9a544"), turn=14, scale=0.9),
        fittings.fan("#94705a"), place(0, 0, fittings.vent("#94705a"), turn=-10),
    ]
