"""The last step before encoding: tame the extremes, tidy the ends and set the level."""

import numpy as np
from scipy import fft

from dsp import RATE, fade, gain, high, low, rms, unit


def effect(sound, peak):
    sound = unit(low(high(np.pad(sound, (0, 1024)), 35), 7500, 4))
    start = np.flatnonzero(np.abs(sound) > gain(-40))[0]
    end = np.flatnonzero(np.abs(sound) > gain(-56))[-1]
    sound = sound[start:end]
    return unit(fade(sound, 0.0002, len(sound) / RATE / 6)) * gain(peak)


def loop(sound, level):
    # A filter run from start to end would leave a step at the join; one applied to the spectrum is circular.
    size = sound.shape[1]
    bins = np.maximum(fft.rfftfreq(size, 1 / RATE), 1e-3)
    sound = fft.irfft(fft.rfft(sound) / np.sqrt((1 + (32 / bins) ** 8) * (1 + (bins / 7500) ** 8)), size)
    return sound * gain(level) / rms(sound)
