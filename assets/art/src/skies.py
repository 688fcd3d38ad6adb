"""The views outside. Flat bands of colour match the title and compress well.

Apart from stars and a thin rim of air they are darker than any floor, so that a hole never looks walkable.
"""

import math
import random

import quiet
from materials import mix, ring
from noise import Field, clouds
from svg import WHITE, circle, clipped, document, glow, group, path, place, rect, star

WIDTH, HEIGHT = 1600, 900
SPACE = "#03050b"


def backdrop(seed, tints, slope):
    """Stars, and a nebula in a belt across the picture."""
    out = rect(0, 0, WIDTH, HEIGHT, SPACE)
    for i, tint in enumerate(tints):
        noise = clouds(seed + i, 5)

        def density(x, y, i=i, noise=noise):
            off_belt = (y - 330 - 240 * i - slope * (x - 800)) / 520
            return noise(x / 420, y / 300, 0.5) * 0.8 - off_belt**2

        field = Field(density, -8, -8, WIDTH + 8, HEIGHT + 8, 8)
        out += "".join(path(field.above(level / 8), tint, opacity=0.02) for level in range(-3, 5))
    rng = random.Random(seed)
    for _ in range(760):
        x, y, colour = rng.randrange(WIDTH), rng.randrange(HEIGHT), rng.choice((WHITE, "#a9c8ff", "#cfe0ff", "#ffe0bd"))
        out += circle(x, y, rng.choice((0.8, 0.9, 1, 1.2, 1.5, 1.9)), colour, opacity=rng.choice((0.2, 0.3, 0.45, 0.65)))
    for _ in range(9):
        size = rng.uniform(5, 9)
        out += place(rng.randrange(WIDTH), rng.randrange(HEIGHT), glow(0, 0, 16, 16, "#6fa5ff", 0.25), star((size, 1.4) * 4, "#9aa8c4"))
    return out


class Globe:
    """A sphere in the picture, lit from the direction `sun` and with its axis leaning by `tilt`, both in degrees."""

    def __init__(self, x, y, r, sun, tilt=0):
        self.x, self.y, self.r, self.sun, self.tilt = x, y, r, sun, tilt

    def surface(self, u, v):
        """The point of the unit sphere seen at (u, v) radii from the centre, with y along its axis."""
        reach = max(1, math.hypot(u, v))
        u, v = u / reach, v / reach
        w = math.sqrt(max(0, 1 - u * u - v * v))
        cos, sin = math.cos(math.radians(self.tilt)), math.sin(math.radians(self.tilt))
        u, v = u * cos + v * sin, v * cos - u * sin
        # The north pole nods towards the viewer, which curves the lines of latitude.
        return u, v * 0.96 - w * 0.28, w * 0.96 + v * 0.28

    def paint(self, function, layers, opacity=1, step=3):
        """Colour the parts where a function of the surface point is above each (level, colour)."""

        def seen(x, y):
            u, v = (x - self.x) / self.r, (y - self.y) / self.r
            return function(*self.surface(u, v)) if math.hypot(u, v) < 1 + 2 * step / self.r else -9

        box = (max(self.x - self.r, 0), max(self.y - self.r, 0), min(self.x + self.r, WIDTH), min(self.y + self.r, HEIGHT))
        field = Field(seen, *box, step)
        return "".join(path(field.above(level), colour, opacity=opacity) for level, colour in layers)

    def craters(self, seed, count, floor, lip):
        rng, out = random.Random(seed), ""
        for _ in range(count):
            bearing, reach, size = rng.uniform(0, 360), math.sqrt(rng.uniform(0.05, 0.96)), self.r * (0.015 + 0.09 * rng.random() ** 4)
            squash = math.sqrt(1 - reach * reach)
            bowl = circle(0, 0, size * 1.18, lip, opacity=0.6) + circle(0, 0, size, mix(floor, SPACE, 0.45))
            bowl += circle(-size * 0.16, 0, size * 0.84, floor)
            lit = place(0, 0, bowl, turn=self.sun - bearing)
            out += group(lit, transform=f"translate({self.x} {self.y}) rotate({bearing:.1f}) translate({reach * self.r:.1f}) scale({squash:.2f} 1)")
        return out

    def night(self):
        r = self.r
        shifts = (0.04 * i for i in range(3, 30))
        steps = (circle(-r * shift, 0, r * 1.12, SPACE, opacity=0.055) for shift in shifts)
        return place(self.x, self.y, *steps, turn=self.sun)

    def draw(self, ground, air, *surface, glowing="", depth=1):
        """`glowing` shows through the night, and `depth` scales the air."""
        r = self.r
        haze = (circle(extra * 0.5, 0, r + extra * 0.6, air, opacity=0.06) for extra in (52 * depth, 30 * depth, 14 * depth))
        rim = circle(2.5, 0, r + 0.5, air, opacity=0.85)
        limb = (ring(-wide * 0.6, 0, r + wide * 1.5, air, wide * 4, opacity=0.06) for wide in (6 * depth, 16 * depth))
        disc = circle(self.x, self.y, r, ground)
        face = clipped(disc, disc, *surface, self.night(), glowing, place(self.x, self.y, *limb, turn=self.sun))
        return quiet.planet(place(self.x, self.y, *haze, rim, turn=self.sun) + face)


def moon(x, y, r, sun, colour):
    globe = Globe(x, y, r, sun)
    return globe.draw(colour, mix(colour, WHITE, 0.25), globe.craters(r, 30, mix(colour, SPACE, 0.2), colour), depth=0.1)


def ocean_world():
    globe = Globe(110, 850, 560, sun=-62, tilt=20)
    land, weather, wind = clouds(5, 5), clouds(9, 5), clouds(2, 2)

    def cloud(x, y, z):
        swirl = wind(x * 3, y * 3, z * 3)
        return weather(x * 3.2 + swirl, y * 8 + swirl * 1.6, z * 3.2)

    shores = ((-0.08, "#0b3066"), (0.07, "#0c3d6b"), (0.14, "#17412f"), (0.3, "#28422a"), (0.46, "#3a4029"))
    ground = globe.paint(lambda x, y, z: land(x * 3, y * 3, z * 3), shores)
    sky = globe.paint(cloud, ((0.14, "#7d9cc4"), (0.27, "#7d9cc4")), opacity=0.15)
    planet = globe.draw("#092658", "#4aa8ff", ground, sky)
    return document(WIDTH, HEIGHT, backdrop(11, ("#3558d8", "#1f8fa8"), 0.3), moon(1400, 130, 44, -62, "#353c4c"), planet)


def ringed_giant():
    globe = Globe(1480, 170, 380, sun=165, tilt=-20)
    eddies, belts = clouds(3, 4), clouds(14, 3)

    def belt(x, y, z):
        return belts(0.4, y * 7 + 0.34 * eddies(x * 4, y * 9, z * 4), 0.6)

    bands = globe.paint(belt, ((-0.32, "#40241f"), (-0.14, "#503020"), (0.04, "#583c24"), (0.2, "#5c472f"), (0.4, "#4a2c2a")))
    hoops = ((470, 30, 0.16), (520, 58, 0.3), (565, 20, 0.2), (616, 52, 0.27), (662, 24, 0.17), (700, 8, 0.22))
    flat = group(*(ring(0, 0, r, "#9c6c50", wide, opacity=alpha) for r, wide, alpha in hoops), transform="scale(1 0.28)")
    # The near half is backed with black, or it would be too bright across the planet.
    backing = group(ring(0, 0, 566, SPACE, 222, opacity=0.8), transform="scale(1 0.28)")
    far = place(globe.x, globe.y, clipped(rect(-800, -400, 1600, 400.5, WHITE), backing, flat), turn=globe.tilt)
    near = place(globe.x, globe.y, clipped(rect(-800, 0, 1600, 400, WHITE), backing, flat), turn=globe.tilt)
    planet = globe.draw("#2f1a20", "#d9a064", bands, depth=0.6)
    moons = moon(190, 740, 54, 165, "#2f3a48") + moon(330, 820, 17, 165, "#44382f")
    return document(WIDTH, HEIGHT, backdrop(23, ("#6a3fc8", "#2a68c0"), -0.35), moons, quiet.planet(far), planet, quiet.planet(near))


def cracked_world():
    globe = Globe(1500, 850, 550, sun=-125)
    rock, warp, rng = clouds(7, 5), clouds(8, 4), random.Random(5)
    seeds = [[rng.gauss(0, 1) for _ in "xyz"] for _ in range(110)]
    plates = [(x / size, y / size, z / size) for x, y, z in seeds for size in [math.hypot(x, y, z)] if z > -0.2 * size]

    def rift(x, y, z):
        """Highest where two plates are equally near."""
        a, b = warp(x * 6, y * 6, z * 6), warp(z * 6 + 5, x * 6, y * 6)
        point = (x + a * 0.08, y + b * 0.08, z)
        first, second = sorted(math.dist(point, plate) for plate in plates)[:2]
        return first - second + 0.02 * rock(x * 2 + 4, y * 2, z * 2)

    ground = globe.paint(lambda x, y, z: rock(x * 5, y * 5, z * 5), ((-0.25, "#3c1414"), (0, "#4a1b17"), (0.25, "#57251b")))
    lava = globe.paint(rift, ((-0.035, "#4c0c08"), (-0.012, "#8c1c0a"), (-0.003, "#a03410")), opacity=0.5, step=2)
    planet = globe.draw("#2b0f12", "#f0583a", ground, globe.craters(2, 40, "#3c1414", "#632c20"), glowing=lava)
    rubble = "".join(moon(x, y, r, -125, "#3c2c2a") for x, y, r in ((170, 130, 34), (250, 92, 12), (104, 200, 9), (290, 150, 6)))
    return document(WIDTH, HEIGHT, backdrop(31, ("#b02c38", "#6a2c88"), -0.3), rubble, planet)


def ice_moon():
    globe = Globe(130, 70, 500, sun=52, tilt=30)
    frost, faults = clouds(17, 5), (clouds(4, 3), clouds(6, 3))
    ground = globe.paint(lambda x, y, z: frost(x * 3, y * 3, z * 3), ((-0.25, "#18334e"), (0, "#1e3d58"), (0.25, "#274760")))
    for fault in faults:
        ground += globe.paint(lambda x, y, z, fault=fault: -abs(fault(x * 1.6, y * 3.4, z * 1.6)), ((-0.035, "#0f2c48"), (-0.014, "#0a1c38")), 0.5, step=2)
    planet = globe.draw("#172d46", "#9fdcf5", ground, globe.craters(8, 90, "#1f3b53", "#40627a"), depth=0.5)
    parent = Globe(1430, 780, 80, sun=52, tilt=25)
    belts = parent.paint(lambda x, y, z: math.sin(y * 11) + frost(x * 3, y * 6, z * 3), ((0, "#22387a"),), step=2)
    return document(WIDTH, HEIGHT, backdrop(47, ("#1f7fa0", "#2c48b8"), -0.4), parent.draw("#192a62", "#6f8fff", belts, depth=0.3), planet)


def violet_world():
    globe = Globe(1480, 860, 540, sun=-140, tilt=-25)
    land, wind = clouds(21, 5), clouds(12, 4)
    heights = ((-0.26, "#0f2c50"), (-0.14, "#10394f"), (-0.07, "#583450"), (0.02, "#482850"), (0.2, "#38204a"), (0.38, "#4c3060"))
    ground = globe.paint(lambda x, y, z: land(x * 4.4, y * 4.4, z * 4.4), heights)
    dust = globe.paint(lambda x, y, z: wind(x * 2, y * 13, z * 2), ((0.2, "#b088b0"), (0.34, "#b088b0")), opacity=0.06)
    planet = globe.draw("#0d2044", "#e08fd0", ground, dust)
    return document(WIDTH, HEIGHT, backdrop(59, ("#1f9078", "#7a38b0"), 0.25), moon(150, 130, 46, -140, "#3a3548"), planet)
