"""Things on the deck being used, hit and broken."""

import numpy as np

from dsp import TAU, burst, clack, clock, curve, debris, decay, dice, drive, fade, gain, metal, mix, noise, sine, thump, unit, wind
from instruments import bell, pluck
from space import room


def _tinkle(length, count):
    """Slivers of glass: purer and higher than metal debris, ever fewer and fainter."""

    def sliver():
        pitch, life = dice.uniform(2300, 5000), dice.uniform(0.07, 0.26)
        return sum(level * np.sin(TAU * pitch * ratio * clock(life)) for ratio, level in ((1, 1), (1.47, 0.6))) * decay(life)

    times = length * dice.rand(count) ** 1.7
    return unit(mix(*((at, gain(-18 * at / length - dice.uniform(0, 8)), sliver()) for at in times)))


def door():
    # The valve lets go, the leaves run along their track, and they meet the stop.
    hiss = fade(wind(0.3, 4200, 3000, 2200, width=0.6) * curve(0.3, 1, 0.5, 0.1), 0.008, 0.08)
    pitch = curve(0.32, 130, 200, 220, 170)
    slide = wind(0.32, 380, 700, 850, 600, width=0.5) + 0.35 * sine(pitch) + 0.2 * sine(2 * pitch)
    stop = drive(mix((0, 1, thump(0.13, 210, 90)), (0, 0.6, clack(820, 0.08)), (0, 0.3, metal(0.18, 240))), 1.5)
    return room(mix((0, 0.45, clack(1400, 0.04)), (0.008, 0.6, hiss), (0.04, 0.36, fade(slide, 0.09, 0.05)), (0.34, 0.9, stop)), 0.2, 0.25)


def console():
    # A key, then a quick climb through D minor, above the notes that announce a turn.
    notes = ("A5", 0.16), ("D6", 0.16), ("F6", 0.16), ("A6", 0.4)
    blips = [(0.03 + 0.07 * n, 0.8, mix((0, 1, bell(note, life)), (0, 0.4, pluck(note, life, 0.7)))) for n, (note, life) in enumerate(notes)]
    return room(mix((0, 0.5, clack(1500, 0.03)), (0, 0.4, thump(0.04, 480, 240, 0.006)), *blips), 0.16, 0.3)


def crash():
    # Saturation gives the low blow harmonics, so that it keeps its weight on small speakers.
    blow = (0, 1, thump(0.45, 190, 54, 0.028)), (0, 1.3, burst(0.24, 140, 1100)), (0, 0.9, burst(0.04, 1000, 5500))
    plates = (0.002, 0.7, metal(0.75, 112, 0.92)), (0.005, 0.5, metal(0.5, 283, 0.88))
    rebound = mix((0, 1, thump(0.14, 170, 75)), (0, 0.7, clack(620, 0.12)))
    slam = drive(mix(*blow, *plates), 3.2)
    return room(mix((0, 1, slam), (0.01, 0.4, metal(0.85, 226, 0.9)), (0.13, 0.2, rebound), (0.05, 0.16, debris(0.36, 7, 700, 2000))), 0.3, 0.55)


def smash():
    # The shell gives way in three snaps, and its pieces scatter.
    def snap(pitch):
        return mix((0, 1, burst(0.09, pitch, 6000)), (0, 0.9, wind(0.14, pitch * 1.6, pitch * 0.7) * decay(0.14)), (0, 0.5, metal(0.14, pitch)))

    crunch = mix((0, 1, snap(900)), (0.04, 0.75, snap(610)), (0.1, 0.55, snap(430)), (0, 1.2, thump(0.24, 230, 72)))
    return room(mix((0, 1, drive(crunch, 2.2)), (0.1, 0.42, debris(0.5, 12, 450, 1200)), (0.07, 0.34, debris(0.58, 20, 1400, 3400))), 0.26, 0.4)


def breach():
    # Only the glass rings in the room: the roar leaves with the air, and dulls as that thins.
    crack = drive(mix((0, 1, burst(0.05, 1200, 7000)), (0.025, 0.8, burst(0.3, 2500, 7000)), (0, 0.6, thump(0.12, 320, 120))), 2)
    glass = room(mix((0, 1, crack), (0.015, 1, _tinkle(0.9, 60))), 0.25)
    buffet = 1 + 0.4 * noise(1.85, 5, 18)
    air = wind(1.85, 700, 1500, 1000, 550, 260, width=1.1) + 0.9 * noise(1.85, 50, 260) * buffet
    whistle = wind(1.85, 1500, 2100, 1700, 1200, 800, width=0.07)
    roar = fade(drive(air + 0.25 * whistle, 1.5) * curve(1.85, 0.9, 1, 0.75, 0.4, 0.12), 0.22, 0.45)
    return mix((0, 1, glass), (0.2, 0.45, thump(0.6, 120, 46, 0.06)), (0.2, 0.7, roar))


PEAKS = {door: -15, console: -19, crash: -7, smash: -8, breach: -6}
