"""The shape of a wall cell, which each theme dresses. A mask has a bit for each side that joins another wall."""

from svg import INK, WHITE, clipped, path, rect

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
FACE_TOP = 96
# The middle of what shows of a wall's top, whether or not it has a face.
HUB = (64, 52)


def outline(mask, fill, corner, rounded, inset, foot):
    """Inset on the open sides, and running out of the cell on the joined ones."""
    top = -16 if mask & NORTH else inset
    right = 144 if mask & EAST else 128 - inset
    bottom = 144 if mask & SOUTH else foot
    left = -16 if mask & WEST else inset
    a, b, c, d = (0 if mask & sides else corner for sides in (NORTH | WEST, NORTH | EAST, SOUTH | EAST, SOUTH | WEST))

    def turn(size, dx, dy):
        return (f"a{size} {size} 0 0 1 " if rounded else "l") + f"{dx * size} {dy * size}"

    return path(
        f"M{left} {top + a}{turn(a, 1, -1)}H{right - b}{turn(b, 1, 1)}V{bottom - c}{turn(c, -1, 1)}H{left + d}{turn(d, -1, -1)}Z",
        fill,
    )


def block(mask, colours, top, face, corner=4, rounded=False):
    """Colours are of the top, the lit rim, the shaded rim and the south face; `top` and `face` are drawn on those."""
    surface, lit, shaded, front = colours
    out = rect(0, 0, 128, 128, INK)
    if not mask & SOUTH:
        shade = rect(0, FACE_TOP, 128, 4, INK, opacity=0.3)
        out += clipped(outline(mask, WHITE, corner, rounded, 4, 124), rect(0, 64, 128, 64, front), face, shade)
    rim = rect(0, 0, 128, 128, lit)
    if not mask & EAST:
        rim += rect(104, 0 if mask & NORTH else 12, 24, 128, shaded)
    if not mask & SOUTH:
        rim += rect(0 if mask & WEST else 12, 76, 128, 24, shaded)
    out += clipped(outline(mask, WHITE, corner, rounded, 4, FACE_TOP), rim)
    inner = outline(mask, WHITE, max(corner - 6, 0), rounded, 12, FACE_TOP - 8)
    return out + clipped(inner, rect(0, 0, 128, 128, surface), top)


def run(mask):
    """Path data for a conduit from the hub to each joined side, so that it carries on along the wall."""
    x, y = HUB
    ends = {NORTH: "V-16", EAST: "H144", SOUTH: "V144", WEST: "H-16"}
    return "".join(f"M{x} {y}{end}" for side, end in ends.items() if mask & side) or f"M{x} {y}h0.1"


def is_straight(mask):
    return mask in (NORTH | SOUTH, EAST | WEST)
