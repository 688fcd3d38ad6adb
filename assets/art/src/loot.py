"""The icons of the voyage's rewards and mishaps. They are light, to show on a dark panel."""

from cel import ALARM, BONE, BRASS, GEAR, GLASS, LAMP, PALE, SLATE, STEEL, box, flat, outlined, oval
from props import EDGE, both_sides, lit
from svg import INK, ORANGE, WHITE, circle, limb, line, path, place, rect, star

RUST, CANVAS, HEALTH = "#d9834a", "#6f9fd8", "#2fb86a"


def cog(colour: str) -> str:
    teeth = star((29, 29, 21, 21) * 8, colour, stroke=INK, stroke_width=2 * EDGE, paint_order="stroke")
    return teeth + flat(oval(0, 0, 7), GLASS, edge=2)


def scrap() -> str:
    holes = "".join(circle(0, y, 4, GLASS) for y in (-34, -18, -2))
    girder = place(24, -4, lit("M-12 -44L-2 -48L3 -42L12 -47V36H-12Z", RUST, holes, depth=4), turn=24)
    pipe = limb("M-28 26L-43 -6L-34 -20", GEAR, 12, EDGE)
    plate = lit("M-57 50L-46 16L-6 6L12 50Z", STEEL, *(circle(x, y, 3.5, SLATE) for x, y in ((-39, 25), (-44, 41), (-15, 19))))
    offcut = lit("M8 50L16 14L46 20L57 50Z", GEAR, line("M28 26L46 44", STEEL, 5))
    nut = place(
        2, 35, star((19,) * 6, PALE, stroke=INK, stroke_width=2 * EDGE, paint_order="stroke"), flat(oval(0, 0, 6), GLASS, edge=1.5)
    )
    return girder + pipe + place(-8, -10, cog(BRASS), turn=12) + offcut + plate + nut


def vest() -> str:
    outline = "M-38 -52H-19Q-16 -30 0 -30Q16 -30 19 -52H38Q36 -16 49 -10V46Q0 60 -49 46V-10Q-36 -16 -38 -52Z"
    plate = lit("M-25 -18H25V8Q20 20 0 25Q-20 20 -25 8Z", PALE, depth=4)
    straps = both_sides(rect(-40, -42, 24, 8, BRASS), rect(-50, 8, 17, 7, GLASS)) + rect(-50, 32, 100, 10, GLASS)
    return lit(outline, CANVAS, straps, plate, flat(box(-9, 31, 18, 12), BRASS, edge=2))


def medical_kit() -> str:
    cross = rect(-9, -16, 18, 54, HEALTH, 2) + rect(-27, 2, 54, 18, HEALTH, 2)
    bumpers = both_sides(rect(-56, -30, 13, 80, HEALTH))
    return limb("M-20 -28V-38Q-20 -45 -13 -45H13Q20 -45 20 -38V-28", GEAR, 8, EDGE) + lit(
        box(-55, -28, 110, 77, 12), PALE, bumpers, cross
    )


def experience() -> str:
    chevrons = "".join(lit(f"M-42 {y}l42 18l42 -18v19l-42 18l-42 -18Z", BRASS, depth=4) for y in (20, -6))
    return chevrons + place(0, -28, star((30, 13) * 5, BONE, stroke=INK, stroke_width=2 * EDGE, paint_order="stroke"), turn=-90)


def alarm() -> str:
    rays = limb("M0 -54V-42", BRASS, 8, 2) + both_sides(limb("M-36 -43L-28 -33M-54 -11L-43 -8", BRASS, 8, 2))
    dome = lit(
        "M-31 34V4Q-31 -28 0 -28Q31 -28 31 4V34Z",
        ALARM,
        circle(0, 10, 17, ORANGE),
        circle(0, 10, 10, BONE),
        line("M10 -18Q19 -14 21 -5", WHITE, 5),
    )
    return rays + dome + lit(box(-43, 32, 86, 21, 5), STEEL, depth=4)


def spare_drive() -> str:
    flame = flat("M-30 -18Q-52 -20 -72 0Q-52 20 -30 18Z", ORANGE, path("M-30 -10Q-44 -10 -56 0Q-44 10 -30 10Z", BONE), edge=2)
    bell = lit("M-4 -13Q-20 -15 -32 -29V29Q-20 15 -4 13Z", GEAR, depth=4)
    feed = limb("M-14 -18V-27Q-14 -33 -6 -33H20Q28 -33 28 -22", RUST, 5, EDGE)
    body = lit(
        "M-6 -23H36Q56 -20 56 0Q56 20 36 23H-6Z",
        PALE,
        rect(38, -24, 20, 48, ALARM),
        line("M5 -12V12M16 -12V12M27 -12V12", "#1f9fc4", 6),
    )
    return place(4, -2, flame, feed, bell, body, circle(47, -6, 3, LAMP), turn=-40)


def injury() -> str:
    """Two crossed plasters, one with a red pad: a shape that still shows at 16 px."""
    holes = "".join(circle(x, y, 2.5, "#c9956a") for x in (-48, -37, 37, 48) for y in (-6, 6))
    under = lit(box(-62, -18, 124, 36, 16), "#f2c79c", holes, depth=4)
    over = lit(box(-62, -20, 124, 40, 16), BONE, holes, rect(-24, -21, 48, 42, ALARM), depth=4)
    return place(0, 0, under, turn=45) + place(0, 0, over, turn=-45)


def drawings() -> list[str]:
    return [outlined(icon(), 1.5) for icon in (scrap, vest, medical_kit, experience, alarm, spare_drive, injury)]
