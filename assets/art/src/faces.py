"""The pieces of a portrait. The head is centred near (0, 47) and turned a little to the right."""

from typing import NamedTuple

from cel import BRASS, GLASS, PALE, STEEL, TRIM, TRIM_DARK, TRIM_MID, flat, oval, part, shade
from svg import INK, circle, ellipse, line, path

ROUND = "M-24 40Q-24 16 1 16Q26 16 26 40V52Q26 77 4 77Q-24 76 -24 52Z"
SQUARE = "M-25 40Q-25 16 1 16Q27 16 27 40V62Q26 72 16 78H-6Q-24 72 -25 60Z"
POINTED = "M-23 40Q-23 16 1 16Q25 16 25 40V51Q23 69 6 77Q-21 72 -23 51Z"
LEFT, RIGHT, EYE_LINE = -7, 15, 47
LIPS = "#a8323e"


class Bust(NamedTuple):
    """A portrait in layers. A figure wears the head and what hangs behind it, without the dress."""

    dress: str
    head: str
    behind: str = ""

    def portrait(self) -> str:
        return self.behind + self.dress + self.head


def shoulders(*details: str) -> str:
    return part("M-43 108V98Q-41 83 -15 78H15Q41 83 43 98V108Z", TRIM, *details, depth=3)


def neck(skin: str) -> str:
    return flat("M-10 66H12V82Q2 93 -10 82Z", shade(skin))


def jumpsuit(skin: str) -> str:
    collar = flat("M-12 75L2 91L-10 95L-20 80ZM14 75L2 91L14 95L21 80Z", TRIM_MID)
    return shoulders(line("M2 91V104", TRIM_DARK, 2)) + neck(skin) + collar


def vac_suit(skin: str) -> str:
    return shoulders() + neck(skin) + part("M-22 76Q1 88 23 76V85Q1 98 -22 85Z", STEEL, depth=1.6)


def armour(skin: str) -> str:
    plates = part("M-44 108V88L-36 78H-23L-19 108ZM44 108V88L36 78H24L20 108Z", TRIM)
    return shoulders() + neck(skin) + flat("M-17 76L1 85L18 76V88L1 96L-17 88Z", TRIM_MID) + plates


def uniform(skin: str) -> str:
    collar = flat("M-14 74L2 80L16 74V86L2 91L-14 86Z", TRIM_MID)
    return (
        shoulders(circle(2, 97, 2, BRASS))
        + neck(skin)
        + collar
        + flat("M-41 89L-24 80L-21 85L-38 94ZM41 89L24 80L21 85L38 94Z", BRASS)
    )


def head(outline: str, skin: str, *details: str) -> str:
    nose = line("M6 51Q11 58 4 58.5", shade(shade(skin)), 2)
    ear = part(oval(-25, 51, 5, 6.5), skin, line("M-26 49V53", shade(shade(skin)), 1.8), depth=1)
    return ear + part(outline, skin, *details, nose, depth=3.5)


def eye(x: float, lid: float = 0, lashes: bool = False) -> str:
    """`lid` is how far the eye is shut, from 0 to about 4."""
    top = EYE_LINE - 5 + lid
    white = f"M{x - 5.5} 47Q{x - 5.5} {top} {x} {top}Q{x + 5.5} {top} {x + 5.5} 47Q{x + 5} 51.5 {x} 51.5Q{x - 5} 51.5 {x - 5.5} 47Z"
    out = flat(white, PALE, ellipse(x + 1.2, 47, 3.3, 4.2, INK), circle(x + 2.3, 45.5 + lid / 3, 1.1, PALE), edge=0.5)
    out += line(f"M{x - 5.7} 46.5Q{x - 5.5} {top} {x} {top}Q{x + 5.5} {top} {x + 5.7} 46.5", INK, 1.9)
    outward = -1 if x == LEFT else 1
    return out + (line(f"M{x + 5 * outward} 45l{3 * outward} -2", INK, 1.9) if lashes else "")


def eyes(lid: float = 0, lashes: bool = False) -> str:
    return eye(LEFT, lid, lashes) + eye(RIGHT, lid, lashes)


def brows(colour: str, frown: float = 0, y: float = 38, width: float = 2.8, quirk: float = 0) -> str:
    """A negative frown is worry; `quirk` lifts one brow."""
    left = f"M{LEFT - 6} {y - frown / 2}q6 {frown / 2 - 2} 12 {frown}"
    return line(f"{left}M{RIGHT + 6} {y - frown / 2 - quirk}q-6 {frown / 2 - 2} -12 {frown}", colour, width)


def mouth(curve: float, tilt: float = 0, colour: str = INK, width: float = 2.1) -> str:
    return line(f"M-3 {65 + tilt}Q5 {65 + curve} 13 {65 - tilt}", colour, width)


def grin() -> str:
    return flat("M-5 62Q5 64 15 61.5Q13 71 5 71Q-3 71 -5 62Z", LIPS, path("M-6 60H16V65Q5 68 -6 65.5Z", PALE), edge=0.9)


def snarl() -> str:
    return flat("M-5 64L14 62Q16 66 14 69H-4Q-6 67 -5 64Z", PALE, line("M1 62V70M8 62V70", STEEL, 1.2), edge=1)


def gasp() -> str:
    return flat(oval(5, 66, 3.5, 3.5), GLASS, ellipse(5, 69, 3, 2, LIPS), edge=0.6)


def blush() -> str:
    return "".join(ellipse(x, 57, 4.5, 2.6, "#f0604f", opacity=0.35) for x in (-12, 20))


def freckles() -> str:
    return "".join(circle(x, y, 0.9, "#b8643a") for x, y in ((-13, 56), (-9, 58), (-6, 55.5), (16, 56), (19, 58), (22, 55.5)))


def stubble() -> str:
    return path("M-26 52Q-14 66 -4 60Q5 58 14 60Q22 64 28 54V82H-26Z", "#3a3550", opacity=0.28)


def wrinkles(skin: str) -> str:
    return line("M-12 54Q-7 56 -3 54M12 54Q16 56 20 54M-5 60L-8 66M16 59L18 65", shade(skin), 1.5)
