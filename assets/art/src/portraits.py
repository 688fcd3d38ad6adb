"""The portrait sheet: 24 heads, then their 24 trims. Each has its own outline and hair colour, to be known at 28 px."""

import masks
from cel import (
    ALARM,
    BONE,
    BRASS,
    BROWN,
    DEEP,
    FAIR,
    GEAR,
    GLASS,
    LAMP,
    LEATHER,
    OLIVE,
    PALE,
    PEACH,
    SLATE,
    STEEL,
    TAN,
    TRIM,
    TRIM_MID,
    box,
    flat,
    layers,
    oval,
    part,
    shade,
    tube,
)
from faces import (
    LEFT,
    LIPS,
    POINTED,
    RIGHT,
    ROUND,
    SQUARE,
    Bust,
    armour,
    blush,
    brows,
    eye,
    eyes,
    freckles,
    gasp,
    grin,
    head,
    jumpsuit,
    mouth,
    shoulders,
    snarl,
    stubble,
    uniform,
    vac_suit,
    wrinkles,
)
from svg import INK, circle, line, path

JET, CHESTNUT, AUBURN, BLOND, SILVER = "#504a73", "#87502f", "#a5532c", "#f7d470", "#dfe5f0"
SCAR = "#b8504a"


def beard() -> Bust:
    whiskers = part("M-25 48L-17 58Q-6 61 5 57Q16 61 23 56L28 48Q33 76 16 86L4 92L-8 86Q-29 76 -25 48Z", AUBURN)
    hair = part("M-25 46Q-31 20 -14 14Q-2 6 10 11L18 8L19 14Q30 18 27 36Q22 27 12 27Q-6 30 -16 27L-19 46Z", AUBURN)
    face = head(SQUARE, FAIR, eyes(1.5), brows(shade(AUBURN), 0, width=4))
    return Bust(vac_suit(FAIR), face + whiskers + grin() + hair)


def bob() -> Bust:
    behind = part("M-32 68Q-38 10 0 9Q38 10 33 68Q0 78 -32 68Z", JET)
    fringe = part(
        "M-32 68Q-38 10 0 9Q31 10 32 38L3 36L0 29L-3 36L-18 37Q-19 56 -14 72Q-26 73 -32 68Z",
        JET,
        line("M-2 16Q12 15 20 24", "#8d86bd", 3),
    )
    return Bust(uniform(FAIR), head(POINTED, FAIR, eyes(2.5, True), mouth(2, 0.8, LIPS, 3)) + fringe, behind=behind)


def braids() -> Bust:
    def braid(x: float) -> str:
        return "".join(part(oval(x, y, 5.5, 6), JET, depth=1.5) for y in (78, 69, 60, 51, 42)) + flat(box(x - 4, 82, 8, 5), BRASS)

    rows = line("M2 10V26M-8 12Q-14 20 -14 30M12 12Q18 20 18 30", "#7a72a8", 1.8)
    hair = part("M-27 46Q-30 11 1 11Q31 11 28 44Q22 30 3 25Q-18 30 -22 46Z", JET, rows)
    face = head(ROUND, BROWN, eyes(0, True), brows(INK, 0, 37, 2.2), grin())
    return Bust(jumpsuit(BROWN), braid(29) + face + braid(-28) + hair)


def buzzcut() -> Bust:
    hair = part("M-25 44L-26 14Q0 8 27 13V30Q4 24 -17 29L-20 44Z", BLOND)
    plaster = flat("M14 55L24 53L25 58L15 60Z", BONE, edge=0.6)
    face = head(SQUARE, PEACH, eyes(2), brows("#a5762c", 4, 39, 3.6), mouth(-3), plaster, line("M5 73V77", shade(PEACH), 2))
    return Bust(armour(PEACH), face + hair)


def cap() -> Bust:
    hair = part("M-24 30L-33 46L-27 44L-29 60L-19 50L-15 38L24 36L31 47L28 30Z", CHESTNUT)
    hat = part("M-27 35Q-28 8 1 8Q26 8 27 32Z", TRIM, circle(10, 19, 4.5, PALE)) + part(
        "M-10 33Q16 22 42 33Q42 39 34 38Q12 32 -10 36Z", TRIM_MID, depth=1
    )
    return Bust(jumpsuit(PEACH), head(ROUND, PEACH, eyes(), freckles(), mouth(6, 1)) + hair + hat)


def curls() -> Bust:
    rings = ((-28, 54), (29, 54), (-32, 39), (32, 39), (-26, 24), (26, 24), (-14, 17), (14, 17), (0, 17))
    cloud = part("".join(oval(x, y, 11) for x, y in rings), "#6b3f34")
    fringe = "".join(circle(x, y, 9, "#6b3f34") for x, y in ((-21, 30), (-12, 21), (1, 19), (14, 21), (24, 29)))
    fringe += line("M-20 20q2 -6 8 -5M4 15q5 -4 9 1M23 25q6 0 6 6M-34 38q0 -5 5 -6", "#a06a52", 2)
    hoop = circle(-25, 62, 4.5, "none", stroke=BRASS, stroke_width=2.2)
    face = head(ROUND, TAN, eyes(0, True), brows(INK, -1, 37, 2.2), blush(), mouth(6, 0, LIPS, 2.8))
    return Bust(vac_suit(TAN), face + fringe + hoop, behind=cloud)


def eyepatch() -> Bust:
    patch = line("M-26 50L26 32", INK, 2.6) + path("M-15 43L0 40Q3 54 -6 55Q-14 55 -15 43Z", INK)
    hair = part(
        "M-27 62Q-38 30 -22 17Q-8 5 12 10Q32 12 30 38Q22 24 8 25Q-6 36 -20 36Z",
        "#b8343f",
        line("M8 24Q-8 18 -22 30", SILVER, 3.4),
    )
    face = head(POINTED, OLIVE, eye(RIGHT, 2, True), line("M9 40L21 38", INK, 2.4), patch, mouth(4, 2))
    return Bust(uniform(OLIVE), face + hair)


def glasses() -> Bust:
    frames = "".join(circle(x, 47, 9, "none", stroke="#2f6f7a", stroke_width=2.8) for x in (LEFT, RIGHT)) + line(
        "M-16 46L-24 44", "#2f6f7a", 2.6
    )
    hair = part(oval(-14, 16, 11, 9), SILVER) + part("M-26 47Q-31 14 1 13Q30 13 27 42Q20 32 12 24Q-4 35 -19 34Z", SILVER)
    face = head(POINTED, FAIR, wrinkles(FAIR), blush(), eyes(1), mouth(4, 0, LIPS))
    return Bust(jumpsuit(FAIR), face + hair + frames, behind=hair)


def goggles() -> Bust:
    hair = part("M-25 46L-35 32L-27 29L-32 15L-18 17L-15 7L-3 13L7 7L12 13L26 9L24 19L34 22L27 40L-16 34Z", "#38b8a0")
    pair = tube("M-25 32L27 28", LEATHER, 5)
    pair += "".join(flat(oval(x, 27, 9.5, 8.5), BRASS, flat(oval(x, 27, 5.5, 5), LAMP, edge=0.8)) for x in (-6, 15))
    grease = line("M-15 57L-8 59M-14 61L-10 62", SLATE, 2)
    face = head(ROUND, OLIVE, eye(LEFT), line("M10 48Q15 43 21 48", INK, 2.4), grease, grin())
    return Bust(vac_suit(OLIVE), face + hair + pair)


def grizzled() -> Bust:
    hair = part("M-25 48Q-34 30 -20 21L-15 27L-19 48ZM23 22Q32 28 28 42L24 36Z", SILVER, depth=1.5)
    moustache = part("M5 58Q-10 55 -12 72Q-4 66 5 64Q13 66 21 71Q20 55 5 58Z", SILVER, depth=1.5)
    lines = line("M-8 25Q4 22 16 25M-6 30Q4 28 14 30", shade(TAN), 1.6)
    face = head(SQUARE, TAN, stubble(), lines, wrinkles(TAN), eyes(3.2), brows(SILVER, 3, 40, 5), line("M1 70H9", INK, 2))
    return Bust(armour(TAN), face + hair + moustache)


def headscarf() -> Bust:
    cloth = "#a071d6"
    wrap = part(
        "M-30 48Q-32 9 1 9Q33 9 32 48Q32 68 24 78L26 84Q0 98 -27 82L-24 74Q-30 64 -30 48Z",
        cloth,
        line("M-22 74Q0 90 22 77", shade(shade(cloth)), 1.8),
    )
    features = (
        eyes(1, True) + brows(INK, 1, 38, 2.6, 2) + mouth(4, 0, LIPS, 2.8) + line("M6 51Q11 58 4 58.5", shade(shade(OLIVE)), 2)
    )
    face = part(
        "M-19 46Q-18 28 4 22Q25 28 26 46Q25 70 5 76Q-18 70 -19 46Z", OLIVE, path("M-20 20H28V33Q4 27 -20 33Z", BONE), features
    )
    return Bust(shoulders(), wrap + face)


def headset() -> Bust:
    hair = part("M-25 44Q-30 14 -4 13Q14 5 32 13Q32 28 20 30Q2 28 -15 31Z", JET, line("M2 19Q14 13 24 17", "#8d86bd", 2.4))
    gear = tube("M-27 42Q-28 14 -6 10", STEEL, 3.5) + tube("M-26 57Q-22 70 -10 69", STEEL, 2) + flat(oval(-9, 69, 3.5, 3), ALARM)
    gear += part(box(-35, 38, 15, 23, 6), TRIM, circle(-28, 49, 2.6, LAMP))
    return Bust(jumpsuit(PEACH), head(POINTED, PEACH, eyes(), brows(INK, -3, 37), gasp()) + hair + gear)


def hood() -> Bust:
    cowl = part("M-35 72Q-38 30 -20 15Q-8 7 6 7Q34 22 37 70Q26 86 2 90Q-22 86 -35 72Z", TRIM_MID)
    scarf = part("M-26 58Q4 51 30 58V90H-26Z", GEAR, line("M-14 66Q4 72 22 64", SLATE, 1.8))
    inside = head(POINTED, BROWN, eyes(2.8), brows(INK, 3, 40)) + scarf + path("M-30 10H34V44Q4 26 -30 44Z", INK, opacity=0.55)
    face = flat("M-24 62Q-24 30 5 22Q28 34 29 62Q22 78 3 82Q-16 78 -24 62Z", GLASS, inside)
    return Bust(shoulders(), cowl + face)


def mohawk() -> Bust:
    crest = part("M-8 29L-21 13L-11 14L-10 6L-2 11L4 6L8 12L18 7L16 16L22 17L11 30L3 34Z", "#ff5fa8")
    studs = circle(-27, 56, 1.8, PALE) + circle(20, 35, 1.5, PALE)
    paint = line("M-13 55H-4M14 55H22", "#ff5fa8", 2.2)
    face = head(
        POINTED,
        FAIR,
        path("M-26 10H28V32Q0 24 -19 36L-26 46Z", JET, opacity=0.3),
        eyes(1.5, True),
        brows(INK, 5, 39),
        paint,
        snarl(),
    )
    return Bust(armour(FAIR), face + crest + studs)


def ponytail() -> Bust:
    tail = part("M-16 17Q-28 4 -37 16Q-45 30 -39 48Q-37 60 -41 70Q-26 62 -27 40Z", BLOND) + flat(oval(-21, 19, 4, 5.5), TRIM)
    hair = part("M-24 47Q-29 13 2 12Q31 13 27 46Q22 34 16 26Q4 37 -17 36Z", BLOND, line("M14 23Q2 20 -14 28", shade(BLOND), 1.6))
    face = head(POINTED, PEACH, eyes(0.8, True), brows("#a5762c", 2.5, 39, 2.2), blush(), mouth(3, 1.5))
    return Bust(vac_suit(PEACH), tail + face + hair)


def scar() -> Bust:
    wound = line("M-12 30L-3 62M-14 37L-7 35M-9 57L-1 55", SCAR, 2.2)
    hair = part("M-26 48L-30 24L-23 25L-22 12L-12 15L-4 8L2 13L14 9L16 15L29 18L27 36L19 26L6 30L-4 25L-17 29L-19 48Z", CHESTNUT)
    blind = flat(oval(LEFT, 47, 5, 3), STEEL, edge=1.2)
    face = head(SQUARE, OLIVE, stubble(), wound, blind, eye(RIGHT, 2.5), brows(INK, 4, 40, 3.2), mouth(-2, -1.5))
    return Bust(armour(OLIVE), face + hair)


def shaved() -> Bust:
    chin = stubble() + mouth(4, 1)
    shine = line("M6 22Q15 22 19 29", "#c48e68", 3.4)
    face = head(SQUARE, DEEP, shine, eyes(1.5), brows(INK, 0, 38, 3.2, 3), chin)
    return Bust(uniform(DEEP), face + circle(-26, 57, 2.2, BRASS))


def turban() -> Bust:
    whiskers = part(
        "M-24 50L-16 60Q-4 61 5 58Q15 61 22 58L26 50Q30 84 4 87Q-26 84 -24 50Z",
        JET,
        line("M-12 70Q-10 77 -5 80M20 69Q19 76 14 80", "#8d86bd", 1.8),
    )
    folds = line("M4 27Q-8 14 -22 18M4 27Q16 30 30 34M-6 17Q12 12 24 18M1 22Q18 20 30 26", "#b9791f", 1.6)
    cloth = part("M-27 50Q-38 18 -12 9Q2 5 14 9Q38 18 28 48Q22 33 4 28Q-18 34 -27 50Z", "#ffc23d", folds)
    return Bust(
        uniform(TAN),
        head(ROUND, TAN, eyes(1.5), brows(INK, 0, 39, 3.2))
        + whiskers
        + flat("M-3 64H13Q11 70 5 70T-3 64Z", PALE, edge=0.8)
        + cloth,
    )


def busts() -> list[Bust]:
    people = (
        beard,
        bob,
        braids,
        buzzcut,
        cap,
        curls,
        eyepatch,
        glasses,
        goggles,
        grizzled,
        headscarf,
        headset,
        hood,
        mohawk,
        ponytail,
        scar,
        shaved,
        turban,
    )
    return [person() for person in people] + masks.busts()


def cells() -> list[str]:
    return layers(bust.portrait() for bust in busts())
