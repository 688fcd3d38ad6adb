"""Tones scenery down, so that it never competes with figures, cover or warnings. Themes are drawn in full colour."""

from cel import repaint
from svg import INK, group

# The share that is kept of a colour's brightness above a wall's top, and of its saturation.
WALL_HIGHLIGHT, WALL_COLOUR = 0.42, 0.62
PROP_HIGHLIGHT, PROP_COLOUR = 0.36, 0.42


def brightness(colour: str) -> float:
    """From 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue


def toned(colour: str, level: float, saturation: float) -> str:
    """The same hue at another brightness, with a share of its saturation."""
    was = brightness(colour)
    channels = ((was + (value - was) * saturation) * level / max(was, 1) for value in bytes.fromhex(colour[1:]))
    return "#" + bytes(min(round(value), 255) for value in channels).hex()


def graded(drawing: str, top: str, tone: float, highlight: float, saturation: float) -> str:
    """Darken a drawing until the colour `top` has the brightness `tone`, and flatten whatever is brighter than that."""
    pivot = brightness(top)

    def choose(colour: str) -> str:
        was = brightness(colour)
        level = tone * was / pivot if was < pivot else tone + (was - pivot) * highlight
        return colour if colour == INK else toned(colour, level, saturation)

    return repaint(drawing, choose)


def wall(drawing: str, top: str, tone: float) -> str:
    return graded(drawing, top, tone, WALL_HIGHLIGHT, WALL_COLOUR)


def wall_prop(drawing: str, top: str, tone: float) -> str:
    """The wall shows through a little, which softens the prop's darks as well."""
    return group(graded(drawing, top, tone, PROP_HIGHLIGHT, PROP_COLOUR), opacity=0.75)


def floor(drawing: str) -> str:
    """A little darker, to stay well apart from the darkened walls."""
    return repaint(drawing, lambda colour: toned(colour, brightness(colour) * 0.86, 1))


def floor_prop(drawing: str) -> str:
    return group(repaint(drawing, lambda colour: toned(colour, brightness(colour), 0.55)), opacity=0.5)


def planet(drawing: str) -> str:
    return repaint(drawing, lambda colour: toned(colour, brightness(colour) * 0.72, 0.78))
