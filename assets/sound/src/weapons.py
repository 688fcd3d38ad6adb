"""Guns, blows and grenades. A gun is one round: a crack, a body in its own register, its action, and the room."""

import numpy as np

from dsp import RATE, TAU, burst, clack, clock, curve, debris, decay, drive, fade, low, metal, mix, noise, sine, thump, wind
from space import room


def pistol():
    shot = mix((0, 1, burst(0.02, 1500, 6000)), (0, 1, burst(0.15, 550, 1700)), (0, 0.55, thump(0.11, 620, 210, 0.01)))
    return room(mix((0, 1, drive(shot, 2.6)), (0.055, 0.13, clack(2100))), 0.3, 0.38)


def smg():
    # Nearly gone in 60 ms, so that the rounds of a burst stay apart.
    shot = mix((0, 1, burst(0.012, 2500, 7000)), (0, 1, burst(0.11, 1200, 3400)), (0, 0.55, thump(0.09, 800, 290, 0.006)))
    return room(mix((0, 1, drive(shot, 3.2)), (0.022, 0.16, clack(2900, 0.04))), 0.26, 0.26)


def rifle():
    shot = mix(
        (0, 1.3, burst(0.035, 2200, 7000)),
        (0, 0.9, wind(0.2, 2600, 700, 400, width=1) * decay(0.2)),
        (0, 0.75, thump(0.15, 380, 115, 0.012)),
    )
    return room(mix((0, 1, drive(shot, 3)), (0.035, 0.12, clack(1500))), 0.36, 0.6)


def heavy():
    shot = mix(
        (0, 0.7, burst(0.025, 900, 4500)),
        (0, 1.1, burst(0.22, 140, 800)),
        (0, 0.9, thump(0.22, 230, 62, 0.016)),
        (0.004, 0.25, metal(0.22, 310)),
    )
    return room(mix((0, 1, drive(shot, 3.2)), (0.04, 0.2, clack(760, 0.1))), 0.36, 0.75)


def shotgun():
    shot = mix(
        (0, 1, burst(0.05, 1200, 6500)),
        (0.003, 1.1, wind(0.5, 1500, 450, 250, 180, width=1.4) * decay(0.5)),
        (0, 0.8, thump(0.3, 210, 75, 0.025)),
    )
    return room(mix((0, 1, drive(shot, 3.4)), (0.36, 0.24, clack(950, 0.09)), (0.48, 0.3, clack(1350, 0.08))), 0.4, 0.95)


def energy():
    t = clock(0.34)
    phase = TAU * np.cumsum(330 + 2300 * np.exp(-t / 0.035)) / RATE
    bolt = np.sin(phase + 1.8 * np.exp(-t / 0.09) * np.sin(phase * 0.505)) * decay(0.34)
    sizzle = burst(0.24, 2500, 5500) * (0.5 + 0.5 * np.sin(TAU * 95 * clock(0.24)))
    shot = mix((0, 0.8, bolt), (0, 0.3, sizzle), (0, 0.7, burst(0.012, 1500, 6000)), (0, 0.5, thump(0.12, 300, 90)))
    return room(drive(shot, 1.3), 0.3, 0.5)


def blade():
    swish = wind(0.24, 1300, 4200, 2600, 1200, width=0.35) * curve(0.24, 0.15, 1, 0.3, 0.02)
    return room(mix((0, 1, fade(swish, 0.004, 0.04)), (0.06, 0.16, fade(metal(0.4, 2650), 0.02, 0.05))), 0.2)


def fists():
    swing = wind(0.2, 260, 850, 450, 220, width=0.55) * curve(0.2, 0.2, 1, 0.35, 0.03)
    return room(mix((0, 1, fade(swing, 0.004, 0.04)), (0, 0.14, burst(0.08, 1200, 3500, 0.004))), 0.15, 0.3)


def reload():
    slide = fade(wind(0.12, 1100, 2300), 0.03, 0.04)
    magazine = (0, 0.6, clack(1900)), (0.03, 0.14, slide), (0.27, 0.9, clack(820, 0.09)), (0.27, 0.5, thump(0.07, 300, 150))
    bolt = (0.44, 0.5, clack(1500)), (0.48, 0.3, slide), (0.57, 1, clack(1150, 0.13)), (0.57, 0.4, thump(0.06, 380, 190))
    return room(mix(*magazine, *bolt), 0.2, 0.3)


def throw():
    spin = 1 + 0.45 * np.sin(TAU * 17 * clock(0.4))
    flight = wind(0.4, 450, 1300, 900, 600, width=0.5) * curve(0.4, 0.15, 1, 0.3, 0.03) * spin
    return room(mix((0, 0.6, clack(2300)), (0.015, 0.3, metal(0.25, 3100)), (0.04, 0.8, fade(flight, 0.02, 0.08))), 0.2)


def aim():
    motor = curve(0.17, 330, 560, 640)
    whirr = sum(sine(motor * harmonic) / harmonic for harmonic in range(1, 7)) * (1 + 0.5 * noise(0.17, 40, 250))
    lock = np.sin(TAU * 1760 * clock(0.16)) * decay(0.16, 0.002)
    return room(mix((0, 0.4, clack(2400, 0.03)), (0, 0.25, fade(whirr, 0.01, 0.03)), (0.18, 0.9, clack(1600)), (0.19, 0.5, lock)), 0.15, 0.25)


def blast():
    boom = mix(
        (0, 1, burst(0.06, 900, 6500)),
        (0, 1.1, wind(1.4, 1500, 380, 200, 130, 100, width=1.4) * decay(1.4)),
        (0, 0.9, thump(0.9, 160, 46, 0.05)),
        (0.04, 0.4, burst(1.9, 45, 220, 0.05)),
    )
    return room(mix((0, 1, drive(boom, 3.2)), (0.07, 0.42, debris(1.1, 34, 900, 3400))), 0.4, 1.1)


def concussion():
    shock = mix((0, 1, thump(0.7, 170, 50, 0.035)), (0, 1, burst(0.45, 90, 520)), (0, 0.5, burst(0.02, 400, 2000)))
    ears = sine(curve(1.6, 2350, 2320)) + 0.5 * sine(curve(1.6, 2356, 2325))
    ringing = fade(ears * curve(1.6, 1, 0.6, 0.1), 0.15, 0.6)
    return mix((0, 1, room(low(drive(shock, 3), 1300), 0.4, 0.9)), (0.05, 0.05, ringing))


def smoke():
    hiss = wind(1.3, 4200, 3300, 2500, 1700, width=0.7) * curve(1.3, 1, 0.8, 0.4, 0.08) * (1 + 0.25 * noise(1.3, 6, 30))
    return room(mix((0, 0.9, thump(0.08, 520, 170, 0.01)), (0, 0.6, clack(1200)), (0.01, 0.6, fade(hiss, 0.03, 0.3))), 0.25)


def distant():
    rounds = [(at, level, rifle()) for at, level in ((0, 1), (0.09, 0.8), (0.185, 0.9), (0.46, 0.7), (0.555, 0.6))]
    return room(low(mix(*rounds), 520, 4), 0.9, 0.9)


PEAKS = {
    pistol: -6.5, smg: -6.5, rifle: -6, heavy: -6, shotgun: -6.5, energy: -7,
    blade: -13, fists: -13, reload: -14, throw: -17, aim: -19,
    blast: -5.5, concussion: -6, smoke: -17, distant: -16,
}
