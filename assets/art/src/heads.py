"""The head sheet: the portraits' 24 heads, then their 24 trims. A cell lies exactly over a human body's cell."""

import re

import portraits
from cel import layers, outlined
from faces import Bust
from svg import INK, group

# Where the chin is in a portrait and on a body.
PORTRAIT_CHIN, BODY_CHIN = 78, 51
# A head is widened a little, since there is more room across the cell than up it.
ACROSS, DOWN = 0.61, 0.555
# Ink is thickened before the head shrinks, so that it ends up nearly as heavy as the body's.
BOLDER = 1.35
INK_WIDTH = re.compile(rf'(stroke="{INK}" stroke-width=)"([\d.]+)"')


def worn(bust: Bust) -> str:
    """The head in a body's coordinates."""
    bold = INK_WIDTH.sub(lambda ink: f'{ink[1]}"{float(ink[2]) * BOLDER:.2f}"', bust.behind + bust.head)
    return group(outlined(bold, 0.5), transform=f"translate(0 {BODY_CHIN}) scale({ACROSS} {DOWN}) translate(0 {-PORTRAIT_CHIN})")


def cells() -> list[str]:
    return layers(worn(bust) for bust in portraits.busts())
