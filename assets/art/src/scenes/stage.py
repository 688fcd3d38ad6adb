"""The backdrops, the cast and the ship that the scenes share."""

import random
from collections.abc import Callable

import heads
from cel import (
    ALARM,
    BONE,
    BRASS,
    GEAR,
    GLASS,
    LAMP,
    PALE,
    SLATE,
    STEEL,
    TRIM_MID,
    box,
    flat,
    is_trim,
    outlined,
    oval,
    part,
    repaint,
    tube,
)
from faces import Bust
from materials import darker, lighter, mix, shard
from props import lit
from svg import INK, ORANGE, WHITE, circle, clipped, document, ellipse, group, limb, line, path, place, rect, star

WIDTH, HEIGHT = 840, 240
DECK = 196
CREW = "#ff7a45"
Point = tuple[float, float]


def picture(*parts: str) -> str:
    return document(WIDTH, HEIGHT, *parts)


def flipped(*parts: str) -> str:
    return group(*parts, transform="scale(-1 1)")


def faded(drawing: str, colour: str, share: float) -> str:
    """Move a drawing towards the colour of its backdrop, to put it in the distance or in shadow."""
    return repaint(drawing, lambda paint: mix(paint, colour, share))


def halo(x: float, y: float, r: float, colour: str, strength: float = 0.1) -> str:
    return "".join(circle(x, y, r * share, colour, opacity=strength) for share in (1, 0.76, 0.55))


def sparkle(x: float, y: float, size: float, colour: str = WHITE) -> str:
    return place(x, y, star((size, size / 3.5) * 4, colour))


def starfield(seed: int, colour: str, nebula: str) -> str:
    rng = random.Random(seed)
    left, right = rng.randrange(20, 200), rng.randrange(20, 200)
    belt = f"M-80 {left}C240 {left - 130} 520 {right + 130} 920 {right}"
    out = rect(0, 0, WIDTH, HEIGHT, colour) + "".join(line(belt, nebula, width, opacity=0.09) for width in (170, 80))
    for _ in range(70):
        out += rect(rng.randrange(WIDTH), rng.randrange(HEIGHT), 2, 2, lighter(colour, rng.choice((0.25, 0.45, 0.8))))
    return out + "".join(sparkle(rng.randrange(WIDTH), rng.randrange(HEIGHT), rng.choice((4, 6)), "#dbe8ff") for _ in range(5))


def room(colour: str) -> str:
    """A ribbed bulkhead, with a deck from y = DECK down."""
    out = rect(0, 0, WIDTH, HEIGHT, colour) + rect(0, 150, WIDTH, 46, darker(colour, 0.14))
    for x in range(40, WIDTH, 150):
        out += rect(x, 0, 18, DECK, darker(colour, 0.25)) + rect(x + 18, 0, 3, DECK, lighter(colour, 0.07))
        out += "".join(rect(x + 7, y, 4, 4, lighter(colour, 0.1)) for y in range(36, DECK, 36))
    out += rect(0, 10, WIDTH, 12, darker(colour, 0.45)) + rect(0, 12, WIDTH, 3, lighter(colour, 0.08))
    return out + rect(0, DECK, WIDTH, 44, darker(colour, 0.45)) + rect(0, DECK, WIDTH, 3, darker(colour, 0.75))


def window(x: float, y: float, width: float, height: float, *view: str) -> str:
    """The view is in the picture's coordinates."""
    frame = rect(x - 9, y - 9, width + 18, height + 18, INK, 27) + rect(x - 6, y - 6, width + 12, height + 12, SLATE, 24)
    return frame + clipped(rect(x, y, width, height, WHITE, 18), starfield(int(x), "#0a1226", "#3558d8"), *view)


def planet(x: float, y: float, r: float, colour: str) -> str:
    belts = "".join(
        line(f"M{-r} {r * at}q{r} {r / 4} {2 * r} 0", lighter(colour, 0.18), r * wide)
        for at, wide in ((-0.7, 0.1), (-0.35, 0.22), (0.1, 0.08))
    )
    night = circle(r * 0.35, -r * 0.3, r * 1.55, "none", stroke=INK, stroke_width=r, opacity=0.4)
    disc = circle(0, 0, r, colour)
    return place(x, y, circle(0, 0, r + 7, colour, opacity=0.2), disc, clipped(disc, belts, night), turn=-14)


def rock(x: float, y: float, r: float, colour: str, seed: int) -> str:
    outline = shard(0, 0, r, darker(colour, 0.35), seed, stroke=INK, stroke_width=6, paint_order="stroke")
    pits = "".join(
        ellipse(r * a, r * b, r * size, r * size * 0.8, darker(colour, 0.25))
        for a, b, size in ((-0.3, -0.3, 0.17), (0.2, 0.1, 0.11))
    )
    return place(x, y, outline, clipped(outline, shard(-r / 6, -r / 8, r, colour, seed), pits))


def puffs(colour: str, *clouds: tuple[float, float, float]) -> str:
    return "".join(
        part(oval(x, y, r) + oval(x - r * 0.8, y + r * 0.3, r * 0.65), colour, depth=r / 4, edge=0) for x, y, r in clouds
    )


def tinted(drawing: str, colour: str) -> str:
    """Paint the trim, as the game does."""
    return repaint(drawing, lambda paint: mix("#000000", colour, int(paint[1:3], 16) / 255) if is_trim(paint) else paint)


def arm(shoulder: Point, hand: Point) -> str:
    (x, y), (far_x, far_y) = shoulder, hand
    sleeve = tube(f"M{x} {y}Q{(x + far_x) / 2} {max(y, far_y) + 3} {far_x} {far_y}", TRIM_MID, 6)
    return sleeve + part(oval(far_x, far_y, 4), PALE, depth=1.2)


def person(
    body: Callable[[], str],
    face: Callable[[], Bust],
    colour: str = CREW,
    near: Point = (-9, 69),
    far: Point = (19, 67),
    held: str = "",
    nod: float = 0,
) -> str:
    """A figure with its origin between its feet. The hands, and what they hold, are in the body's coordinates."""
    head = group(heads.worn(face()), transform=f"rotate({nod} 2 50)")
    drawing = outlined(arm((11, 56), far) + body() + head, 0.4) + held + arm((-11, 56), near)
    return place(0, -88, tinted(drawing, colour))


def standing(x: float, figure: str, scale: float = 2, y: float = 222) -> str:
    return ellipse(x, y, 27 * scale, 4 * scale, INK, opacity=0.35) + place(x, y, figure, scale=scale)


def porthole(x: float, y: float, r: float, face: Callable[[], Bust], light: str = "#ffe3a0", colour: str = CREW) -> str:
    inside = place(0, -r * 0.98, tinted(face().portrait(), colour), scale=r / 46)
    return place(x, y, flat(oval(0, 0, r + 5), STEEL, edge=2.5), flat(oval(0, 0, r), light, inside, edge=2))


def exhaust(length: float) -> str:
    """From the origin westward."""
    tongues = ((1, 17, "#2f8fe0"), (0.7, 12, LAMP), (0.4, 7, PALE))
    return "".join(
        path(
            f"M0 {-half}Q{-length * share / 3} {-half * 1.5} {-length * share} 0Q{-length * share / 3} {half * 1.5} 0 {half}Z",
            colour,
        )
        for share, half, colour in tongues
    )


def ship(thrust: float = 0) -> str:
    """The crew's boat, about 220 long and heading east."""
    fins = lit("M-72 -24L-92 -68H-66L-26 -34Z", CREW, rect(-100, -60, 60, 7, BONE), depth=4) + lit(
        "M-68 22L-86 54H-62L-28 30Z", CREW, depth=4
    )
    aerial = limb("M4 -38V-58", GEAR, 3, 2) + flat(oval(4, -61, 4), ALARM, edge=2)
    nozzle = lit("M-78 -15L-108 -23V23L-78 15Z", GEAR, rect(-99, -24, 5, 48, SLATE), depth=4)
    patch = place(
        -58, 19, flat(box(-11, -8, 22, 16, 1), STEEL, line("M-6 -3h.1M6 -3h.1M-6 3h.1M6 3h.1", SLATE, 2.5), edge=1.2), turn=-8
    )
    canopy = flat("M42 -42Q92 -36 112 -2H60Q42 -6 42 -42Z", "#3fb4e8", line("M62 -25Q76 -22 85 -13", PALE, 4), edge=2.5)
    ports = "".join(flat(oval(x, -11, 8), BRASS, circle(x + 2, -13, 3, BONE), edge=2.5) for x in (-44, -15, 14))
    hull = lit(
        "M-82 -20Q-76 -40 -40 -40H36Q92 -36 106 4Q108 36 56 38H-46Q-80 36 -82 20Z",
        BONE,
        rect(-90, 9, 200, 14, CREW),
        patch,
        canopy,
        ports,
        depth=8,
    )
    pod = lit(box(-22, 27, 62, 19, 9), GEAR, rect(24, 27, 6, 20, BRASS), depth=4)
    return (place(-108, 0, exhaust(thrust)) if thrust else "") + outlined(fins + aerial + nozzle + hull + pod, 0.8)


def crate(x: float, y: float, width: float, height: float, colour: str = "#c4934f") -> str:
    brace = rect(x + 9, y + 9, width - 18, height - 18, darker(colour, 0.3))
    return lit(
        box(x, y, width, height, 3), colour, brace, line(f"M{x + 9} {y + height - 9}L{x + width - 9} {y + 9}", colour, 9), depth=3
    )


def coin(x: float, y: float, turn: float = 0) -> str:
    return place(x, y, flat(oval(0, 0, 8, 6), BRASS, ellipse(0, 0, 4, 2.5, ORANGE), edge=2), turn=turn)


def screen(x: float, y: float, width: float, height: float, *shown: str) -> str:
    return place(
        x, y, lit(box(-6, -6, width + 12, height + 12, 8), GEAR, depth=3), flat(box(0, 0, width, height, 4), GLASS, *shown)
    )


def kettle() -> str:
    fittings = limb("M-14 -12Q0 -38 14 -12", SLATE, 3, 2) + limb("M16 6Q26 4 29 -10", "#d9834a", 5, 2)
    return fittings + part("M-21 16Q-23 -16 0 -16Q23 -16 21 16Z", "#d9834a", line("M6 -8Q13 -5 14 3", BONE, 3), depth=4, edge=2.2)
