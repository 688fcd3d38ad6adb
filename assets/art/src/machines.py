"""The machines that goals are about. Each has its own outline and its own colour of light, and none has a screen."""

from cel import ALARM, BRASS, GEAR, GLASS, PALE, SLATE, STEEL, box, flat, outlined, oval
from props import EDGE, both_sides, lit, shadow, warning
from svg import INK, WHITE, around, circle, glow, limb, line, path, place, rect

CORE, COPPER, SIGNAL = "#5dff7a", "#e08a4a", "#ff6fd0"


def reactor() -> str:
    pipes = both_sides(limb("M-28 -43H-42Q-51 -43 -51 -32V36", GEAR, 9, EDGE), flat(box(-58, -14, 14, 20), BRASS, edge=2.5))
    blade = path("M-4 -7L-12 -21A24 24 0 0 1 12 -21L4 -7Z", "#0b3d26")
    fire = glow(0, -5, 40, 40, WHITE, 1, ((0.4, 1), (1, 0))) + place(0, -5, around(3, blade), circle(0, 0, 4.5, "#0b3d26"), turn=60)
    core = flat(oval(0, -5, 38, 37), CORE, fire, edge=EDGE)
    cap = lit("M-32 -37L-24 -57H24L32 -37Q0 -43 -32 -37Z", STEEL, line("M-12 -50H12", CORE, 5), depth=4)
    plinth = lit("M-40 27H40L57 38V57H-57V38Z", STEEL, warning(-58, 42, 116, 16), line("M-58 41H58", INK, 3), depth=3)
    return glow(0, -2, 64, 62, CORE, 0.9, ((0.6, 1), (1, 0))) + outlined(pipes + core + cap + plinth, 1.5)


def generator() -> str:
    feet = both_sides(lit("M-42 26H-20L-16 46H-48Z", SLATE, depth=3)) + flat(
        box(-54, 42, 108, 12), GEAR, warning(-54, 42, 108, 12), edge=EDGE
    )
    terminals = both_sides(
        limb("M-28 -20V-42", PALE, 6, EDGE), limb("M-35 -32H-21", PALE, 3, EDGE), flat(oval(-28, -47, 7), BRASS, edge=EDGE)
    )
    arc = "M-22 -48L-10 -55L-4 -42L8 -54L13 -44L22 -48"
    windings = line("".join(f"M{x} -20V36" for x in (-42, -34, 34, 42)), "#7a3c1c", 3)
    drum = lit(box(-54, -16, 108, 48, 12), COPPER, windings)
    bolt = path("M7 -18L-16 12H-3L-8 33L16 1H3Z", INK)
    casing = lit(box(-25, -23, 50, 61, 7), BRASS, bolt, depth=4)
    spark = glow(0, -47, 34, 16, BRASS, 0.8) + line(arc, BRASS, 7) + line(arc, WHITE, 3)
    return shadow(54, 58) + spark + outlined(feet + terminals + drum + casing, 1.5)


def beacon() -> str:
    waves = both_sides(limb("M-28 -46Q-37 -30 -28 -14M-44 -54Q-59 -30 -44 -6", SIGNAL, 6, 2.5))
    feet = both_sides(limb("M-8 24L-30 36L-36 51", GEAR, 8, EDGE), flat(box(-46, 49, 20, 7), STEEL, edge=EDGE))
    mast = lit("M-9 -14H9L19 44H-19Z", PALE, rect(-20, -2, 40, 12, ALARM), rect(-20, 22, 40, 12, ALARM), depth=4)
    lamp = flat(oval(0, -32, 18), SIGNAL, circle(0, -32, 10, WHITE), edge=EDGE) + flat(box(-15, -17, 30, 8), GLASS, edge=2)
    return shadow(54, 46) + glow(0, -28, 56, 36, SIGNAL, 0.9) + waves + outlined(feet + mast + lamp, 1.5)


def drawings() -> list[str]:
    return [reactor(), generator(), beacon()]
