"""The bed of ship noise: the reactor, the vents, and a hull that creaks far off."""

import numpy as np
from scipy import signal

from dsp import RATE, TAU, clock, curve, dice, fade, low, metal, noise, unit, wind
from space import Tape, endless_noise

LENGTH = 20


def _cycles(count):
    """A sine that fits the loop a whole number of times."""
    return np.sin(TAU * (count * clock(LENGTH) / LENGTH + dice.rand()))


def _hum():
    # Harmonics of a low D, so that the ship is in tune with the music.
    partials = (1, 0.5), (2, 1), (3, 0.4), (4, 0.45), (6, 0.18), (8, 0.08), (12, 0.025)
    return sum(level * _cycles(734 * n) * (1 + 0.25 * _cycles(dice.randint(2, 9))) for n, level in partials)


def _creak(length, pitch, *rates):
    """Metal that sticks and slips: an uneven train of taps on a plate."""
    slips = np.cumsum(curve(length, *rates) * (1 + 0.4 * noise(length, 3, 25))) / RATE
    taps = fade(np.diff(np.floor(slips), prepend=0), length / 3, length / 2)
    return unit(low(signal.fftconvolve(taps, metal(0.18, pitch, 0.85)), 1400))


def bed():
    tape = Tape(LENGTH)
    tape.add(0, 0.55, _hum(), wet=0)
    tape.add(0, 0.33, endless_noise(LENGTH, 45, 240) * (1 + 0.15 * _cycles(2)), wet=0)
    tape.add(0, 0.17, endless_noise(LENGTH, 250, 1300) * (1 + 0.25 * np.array([_cycles(3), _cycles(3)])), wet=0)
    tape.add(0, 0.035, endless_noise(LENGTH, 1500, 4200) * (1 + 0.3 * _cycles(1)), wet=0)
    tape.add(2.6, 1.7, _creak(1.7, 190, 18, 42, 26), -0.7, 1.4)
    tape.add(11.3, 1.5, _creak(1.1, 280, 48, 30, 14), 0.6, 1.4)
    tape.add(15.6, 1.3, _creak(2.0, 135, 22, 34, 55), 0.2, 1.6)
    for start, level, pan in ((7.0, 1.9, 0.8), (7.38, 1.2, 0.8), (14.2, 1.2, -0.5)):
        tape.add(start, level, low(metal(0.6, 230), 900), pan, 2)
    tape.add(8.6, 0.25, fade(wind(2.4, 1900, 1200), 0.7, 1.5), -0.4, 1)
    return tape.play(2.6)
