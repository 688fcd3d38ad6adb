"""The mark sheet: shapes and effects, then signs, side outlines, markers and action icons."""

import effects
import icons
from svg import centred


def cells():
    drawings = effects.drawings() + icons.signs() + icons.sides() + icons.markers() + icons.actions()
    return [centred(drawing) for drawing in drawings]
