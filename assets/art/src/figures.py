"""The figure sheet: sixteen bodies, their sixteen trims, and eight weapons. The humans' heads are in the head sheet."""

import humans
import nonhumans
import weapons
from cel import cell, layers, outlined


def cells() -> list[str]:
    arms = [cell(outlined(weapon, 0.3), top=50) for weapon in weapons.drawings()]
    return layers(humans.bodies() + nonhumans.bodies()) + arms
