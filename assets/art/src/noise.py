"""Smooth noise, and the outlines of where a field of it is high."""

import math
import random

SIZE = 16


def clouds(seed, octaves=4):
    """Return a function of three coordinates whose value is about -1 to 1, with features about 1 across."""
    rng = random.Random(seed)
    lattice = [[[rng.uniform(-1, 1) for _ in range(SIZE)] for _ in range(SIZE)] for _ in range(SIZE)]

    def between(at):
        low = math.floor(at)
        share = at - low
        return low % SIZE, (low + 1) % SIZE, share * share * (3 - 2 * share)

    def octave(x, y, z):
        (x0, x1, u), (y0, y1, v), (z0, z1, w) = between(x), between(y), between(z)
        rows = (lattice[x0][y0], lattice[x0][y1], lattice[x1][y0], lattice[x1][y1])
        a, b, c, d = [row[z0] + (row[z1] - row[z0]) * w for row in rows]
        near, far = a + (b - a) * v, c + (d - c) * v
        return near + (far - near) * u

    def value(x, y, z):
        total = 0
        for i in range(octaves):
            total += octave(x, y, z) * 0.7 / 2**i
            # Each octave is turned as well as doubled, which hides the lattice.
            x, y, z = 1.6 * y + 1.2 * z + 3.1, -1.6 * x + 0.72 * y - 0.96 * z + 1.7, -1.2 * x - 0.96 * y + 1.28 * z
        return total

    return value


class Field:
    """A function of the picture's x and y, sampled every `step` over a box."""

    def __init__(self, function, left, top, right, bottom, step):
        self.left, self.top, self.step = left - step, top - step, step
        # A low border closes every outline.
        low = [-1e6]
        rows = [low + [function(x, y) for x in range(left, right + step, step)] + low for y in range(top, bottom + step, step)]
        self.rows = [low * len(rows[0]), *rows, low * len(rows[0])]

    def above(self, level):
        """Path data round the parts above a level, by marching squares."""
        rows, onward = self.rows, {}
        for j in range(len(rows) - 1):
            for i in range(len(rows[0]) - 1):
                high = (rows[j][i] > level, rows[j][i + 1] > level, rows[j + 1][i + 1] > level, rows[j + 1][i] > level)
                if all(high) or not any(high):
                    continue
                corners = ((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1))
                sides = [(tuple(sorted((corners[k - 1], corners[k]))), high[k]) for k in range(4) if high[k - 1] != high[k]]
                for k, (side, rising) in enumerate(sides):
                    if rising:
                        onward[side] = sides[k - 1][0]
        d = ""
        while onward:
            side, points = next(iter(onward)), []
            while side in onward:
                points.append(self.crossing(side, level))
                side = onward.pop(side)
            d += "M" + " ".join(points) + "Z"
        return d

    def crossing(self, side, level):
        (i0, j0), (i1, j1) = side
        share = (level - self.rows[j0][i0]) / (self.rows[j1][i1] - self.rows[j0][i0])
        return f"{self.left + (i0 + (i1 - i0) * share) * self.step:.1f} {self.top + (j0 + (j1 - j0) * share) * self.step:.1f}"
