"""Bodies moving about the deck."""

from dsp import burst, clack, curve, drive, fade, metal, mix, noise, thump, wind
from space import room


def step():
    # The heel lands, then the magnet snaps the sole flat.
    heel = (0, 0.7, thump(0.07, 230, 105, 0.01)), (0, 0.6, burst(0.035, 250, 1400)), (0, 0.4, metal(0.17, 265, 0.8))
    return room(drive(mix(*heel, (0.028, 0.55, clack(1250, 0.06))), 1.6), 0.22, 0.22)


def push():
    rush = wind(0.5, 220, 620, 420, 240, 160, width=0.8) * curve(0.5, 0.4, 1, 0.55, 0.2, 0.03)
    scrape = wind(0.2, 2200, 1300, width=0.3) * curve(0.2, 1, 0.05)
    return room(mix((0, 1, fade(rush, 0.008, 0.1)), (0, 0.5, thump(0.16, 150, 70)), (0, 0.16, fade(scrape, 0.004, 0.05))), 0.2)


def dodge():
    flick = wind(0.19, 650, 1300, 2300, width=0.5) * curve(0.19, 0.25, 1, 0.4, 0.04)
    return room(mix((0, 0.45, burst(0.05, 200, 900)), (0, 1, fade(flick, 0.004, 0.04)), (0.11, 0.14, clack(1700, 0.04))), 0.16, 0.28)


def boots():
    jet = wind(0.36, 1400, 2800, 2000, 1400, width=0.9) + 0.9 * noise(0.36, 110, 480) * (1 + 0.6 * noise(0.36, 20, 70))
    puff = fade(jet * curve(0.36, 1, 0.8, 0.3, 0.04), 0.012, 0.08)
    return room(mix((0, 0.6, clack(1800, 0.03)), (0.004, 0.9, thump(0.08, 300, 110)), (0.004, 0.7, puff)), 0.2, 0.35)


PEAKS = {step: -19, push: -14, dodge: -16, boots: -15}
