"""What a shot or a blow does when it arrives."""

import numpy as np

from dsp import TAU, burst, clack, clock, curve, debris, decay, drive, fade, metal, mix, noise, sine, thump, wind
from space import room


def hit():
    blow = mix(
        (0, 0.7, burst(0.025, 900, 3500)),
        (0, 0.8, thump(0.15, 280, 95, 0.014)),
        (0.004, 0.9, wind(0.16, 1000, 330, 220, width=0.7) * decay(0.16)),
    )
    return room(drive(blow, 2.2), 0.14, 0.28)


def armour():
    clang = mix((0, 1, burst(0.015, 1500, 6500)), (0, 1, metal(0.85, 690, 0.88)), (0, 0.45, thump(0.07, 380, 190)))
    return room(drive(clang, 2.4), 0.25)


def wreck():
    tear = wind(0.3, 2800, 1200, 600) * decay(0.3) * (1 + 0.8 * np.sin(TAU * 58 * clock(0.3)))
    plates = (0, 0.7, metal(0.25, 520, 0.9)), (0.05, 0.6, metal(0.5, 335, 0.9))
    crunch = mix((0, 1, burst(0.04, 1000, 6000)), *plates, (0.02, 0.7, tear), (0, 0.6, thump(0.18, 260, 90)))
    return room(mix((0, 1, drive(crunch, 2.4)), (0.1, 0.45, debris(0.55, 14, 1300, 3300))), 0.28)


def ricochet():
    pitch = curve(0.4, 3500, 2300, 1700, 1400)
    # The bent bullet tumbles, which gives the whine its flutter.
    whine = sine(pitch * (1 + 0.02 * sine(curve(0.4, 110, 55)))) + 0.8 * wind(0.4, 3500, 2300, 1700, 1400, width=0.1)
    return room(mix((0, 1, clack(1900, 0.07)), (0.008, 0.3, fade(whine * curve(0.4, 1, 0.4, 0.05), 0.01, 0.1))), 0.3)


def critical():
    # No low end: the hit that it plays over has that. The pitches are A and D, in the music's key.
    def glint(pitch, life):
        return mix(*((0, level, np.sin(TAU * pitch * ratio * clock(life)) * decay(life)) for ratio, level in ((1, 1), (1.004, 0.4), (2, 0.35))))

    return room(mix((0, 1, clack(2400, 0.08)), (0, 0.35, glint(1760, 0.3)), (0.05, 0.45, glint(2349.3, 0.65))), 0.3, 0.6)


def fall():
    # A suit powers down: with no gravity there is no floor to land on.
    pitch = curve(0.8, 520, 290, 140, 65)
    dying = sum(sine(pitch * harmonic) / harmonic**1.4 for harmonic in range(1, 7)) * curve(0.8, 1, 0.7, 0.15)
    blow = drive(mix((0, 1, thump(0.4, 190, 58, 0.03)), (0, 0.8, burst(0.16, 150, 1100))), 2)
    breath = burst(0.7, 900, 2600, 0.08)
    return room(mix((0, 1, blow), (0.04, 0.24, fade(dying, 0.03, 0.25)), (0.1, 0.1, breath), (0.13, 0.16, clack(700, 0.12))), 0.28, 0.6)


def void():
    # No room: the sound leaves with the air, and the suit's beacon recedes.
    tumble = 1 + 0.55 * sine(curve(1.3, 8, 4))
    rush = wind(1.3, 2400, 1000, 420, 170, width=0.7) * curve(1.3, 1, 0.7, 0.3, 0.06) * tumble
    sinking = sine(curve(1.3, 420, 190, 80)) * curve(1.3, 1, 0.6, 0.12)
    beacon = [(0.2 + 0.27 * n, 0.3 * 0.52**n, sine(curve(0.25, 1320, 1280) * 0.93**n) * decay(0.25, 0.006)) for n in range(4)]
    return mix((0, 0.8, thump(0.25, 200, 65)), (0, 0.7, fade(rush, 0.015, 0.25)), (0, 0.25, fade(sinking, 0.04, 0.25)), *beacon)


def thud():
    body = mix((0, 0.8, thump(0.24, 160, 64)), (0, 1.3, burst(0.17, 200, 900)), (0.003, 0.5, metal(0.5, 148, 0.85)))
    gear = fade(noise(0.05, 900, 2500), 0.002, 0.045)
    return room(mix((0, 1, drive(body, 1.9)), (0, 0.12, gear), (0.06, 0.09, clack(1050))), 0.28)


PEAKS = {hit: -9, armour: -10, wreck: -8, ricochet: -15, critical: -12, fall: -9, void: -10, thud: -10}
