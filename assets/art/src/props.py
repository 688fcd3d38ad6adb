"""The pieces that the object sheet's drawings share. They are drawn about the centre of a cell of 128."""

from cel import part
from materials import stripes
from svg import INK, WHITE, clipped, ellipse, group, place, rect
from tiles import HAZARD

EDGE = 3


def both_sides(*parts: str) -> str:
    """The parts and their reflection in the y axis."""
    return group(*parts) + group(*parts, transform="scale(-1 1)")


def lit(d: str, colour: str, *details: str, depth: float = 6) -> str:
    return part(d, colour, *details, depth=depth, edge=EDGE)


def shadow(y: float, rx: float) -> str:
    return ellipse(0, y, rx, 9, INK, opacity=0.45)


def warning(x: float, y: float, width: float, height: float) -> str:
    """Hazard stripes that keep their slant and spacing wherever they are put."""
    return clipped(rect(x, y, width, height, WHITE), place(-64, -64, stripes(HAZARD)))
