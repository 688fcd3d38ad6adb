"""Where sounds ring: a steel compartment for effects, and a hall for music and loops."""

import numpy as np
from scipy import fft, signal

from dsp import RATE, burst, decay, dice, metal, mix, noise, samples


def _unit_energy(response):
    return response / np.sqrt(np.sum(response**2))


def room(sound, wet=0.25, life=0.45):
    """Add close walls, a short wash and a little ring from the plating."""
    walls = [(at, 1.6 - 22 * at, burst(0.004, 300, 4500)) for at in (0.009, 0.016, 0.027, 0.041)]
    wash = (0.012, 0.8, burst(life, 160, 1600, 0.008)), (0.012, 0.4, burst(life * 0.6, 1600, 5000, 0.008))
    response = _unit_energy(mix(*walls, *wash, (0.012, 0.07, metal(life, 390, 0.9))))
    # The response has its energy in about a sixth of the spectrum, where it is that much louder.
    return mix((0, 1, sound), (0, wet * 0.5, signal.fftconvolve(sound, response)))


def _hall_response(life):
    bands = (140, 700, 1), (700, 2200, 0.75), (2200, 6000, 0.4)
    layers = ((0.025, 1, noise(life * part, bottom, top) * decay(life * part, 0.04)) for bottom, top, part in bands)
    return 0.4 * _unit_energy(mix(*layers))


class Tape:
    """A stereo loop. Whatever runs off its end, note or echo, comes round to its start, so it has no join."""

    def __init__(self, length):
        self.size = samples(length)
        self.dry = np.zeros((2, self.size))
        self.send = np.zeros((2, self.size))

    def add(self, start, level, sound, pan=0.0, wet=0.3):
        """Lay down a mono or stereo sound no longer than the tape; `pan` runs from -1 (left) to 1."""
        angle = (pan + 1) * np.pi / 4
        placed = level * np.array([[np.cos(angle)], [np.sin(angle)]]) * sound
        start = samples(start) % self.size
        fits = min(placed.shape[1], self.size - start)
        for track, part in ((self.dry, placed), (self.send, wet * placed)):
            track[:, start : start + fits] += part[:, :fits]
            track[:, : part.shape[1] - fits] += part[:, fits:]

    def add_echoing(self, start, level, sound, gap, pan=0.0, wet=0.5):
        self.add(start, level, sound, pan, wet)
        for repeat in (1, 2, 3):
            self.add(start + repeat * gap, level * 0.3**repeat, sound, 0.7 * (-1) ** repeat, 1)

    def play(self, life):
        """The loop in a hall that rings for `life`. Convolving by an unpadded FFT wraps the tail round."""
        sends = fft.rfft(0.7 * self.send + 0.3 * self.send[::-1])
        responses = [fft.rfft(_hall_response(life), self.size) for _ in range(2)]
        return self.dry + fft.irfft(sends * responses, self.size)


def endless_noise(length, bottom, top):
    """Stereo pink noise of unit RMS whose end runs on into its start."""
    size = samples(length)
    bins = np.maximum(fft.rfftfreq(size, 1 / RATE), 1e-3)
    shape = 1 / np.sqrt(bins * (1 + (bottom / bins) ** 6) * (1 + (bins / top) ** 6))
    # A part shared by both ears keeps the image from sounding hollow.
    sound = fft.irfft(fft.rfft(dice.randn(2, size) + 0.7 * dice.randn(size)) * shape, size)
    return sound / sound.std()
