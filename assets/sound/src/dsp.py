"""The parts that every sound is made of. A sound is an array of samples; times are seconds and pitches hertz."""

import zlib

import numpy as np
from scipy import signal

RATE = 44100
TAU = 2 * np.pi

# RandomState's stream is frozen across NumPy's versions; Generator's is not.
dice = np.random.RandomState(0)


def seed(name):
    """Give each sound its own dice, so that editing one leaves the others as they are."""
    dice.seed(zlib.crc32(name.encode()))


def samples(length):
    return round(length * RATE)


def clock(length):
    return np.arange(samples(length)) / RATE


def gain(decibels):
    return 10 ** (decibels / 20)


def unit(sound):
    return sound / np.abs(sound).max()


def rms(sound):
    return np.sqrt(np.mean(sound**2))


def low(sound, cutoff, order=2):
    return signal.sosfilt(signal.butter(order, cutoff, "lowpass", fs=RATE, output="sos"), sound)


def high(sound, cutoff, order=2):
    return signal.sosfilt(signal.butter(order, cutoff, "highpass", fs=RATE, output="sos"), sound)


def fade(sound, rise, fall):
    t = np.arange(sound.shape[-1]) / RATE
    ramps = np.minimum(t / rise, 1), np.minimum(t[::-1] / fall, 1)
    return sound * (np.sin(ramps[0] * np.pi / 2) * np.sin(ramps[1] * np.pi / 2)) ** 2


def decay(life, rise=0.0004):
    """An envelope that falls by 60 dB in `life`."""
    return fade(gain(-60 * clock(life) / life), rise, life / 10)


def curve(length, *points):
    """A line through evenly spaced positive points, straight to the ear (in octaves or decibels)."""
    return np.exp(np.interp(clock(length), np.linspace(0, length, len(points)), np.log(points)))


def sine(pitches):
    return np.sin(TAU * np.cumsum(pitches) / RATE)


def noise(length, bottom, top):
    band = low(high(dice.randn(samples(length)), bottom), top)
    return band / (2.5 * rms(band))


def burst(life, bottom, top, rise=0.0004):
    return unit(noise(life, bottom, top) * decay(life, rise))


def thump(life, start, end, drop=0.02):
    """A sine that falls in pitch: the weight of a blow."""
    return unit(sine(end + (start - end) * np.exp(-clock(life) / drop)) * decay(life))


def wind(length, *pitches, width=0.6):
    """Noise in a band whose centre moves through `pitches`; `width` is in octaves."""
    bins, times, frames = signal.stft(dice.randn(samples(length)), RATE, nperseg=512, noverlap=448)
    centre = np.interp(times, np.linspace(0, length, len(pitches)), np.log2(pitches))
    frames *= np.exp(-0.5 * ((np.log2(bins[:, None] + 1) - centre) / width) ** 2) / np.sqrt(2**centre)
    sound = signal.istft(frames, RATE, nperseg=512, noverlap=448)[1][: samples(length)]
    return sound / (2.5 * rms(sound))


def metal(life, pitch, bright=0.75):
    """A struck plate: inharmonic modes in beating pairs, the higher ones dying first."""
    modes = []
    for index, ratio in enumerate((1, 1.59, 2.14, 2.65, 3.16, 4.06, 4.83, 5.95, 7.31, 8.8)):
        mode = pitch * ratio * dice.uniform(0.985, 1.015)
        if mode < 7500:
            span = life / ratio**0.5
            pair = np.sin(TAU * mode * clock(span)) + 0.5 * np.sin(TAU * (mode + dice.uniform(3, 11)) * clock(span))
            modes.append((0, bright**index * dice.choice((-1, 1)), pair * decay(span)))
    return unit(mix(*modes))


def clack(pitch, life=0.06):
    """Two small metal parts meeting."""
    return unit(mix((0, 1, burst(life / 2.5, pitch * 0.7, min(pitch * 3, 7000))), (0, 0.7, metal(life, pitch))))


def debris(length, count, bottom, top):
    """Fragments that strike the walls, ever fewer and fainter."""
    times = length * dice.rand(count) ** 1.6
    strikes = [(at, gain(-24 * at / length - dice.uniform(0, 8))) for at in times]
    return unit(mix(*((at, level, clack(dice.uniform(bottom, top), dice.uniform(0.04, 0.16))) for at, level in strikes)))


def mix(*layers):
    """Sum layers, each (start, level, sound)."""
    total = np.zeros(max(samples(start) + len(sound) for start, _, sound in layers))
    for start, level, sound in layers:
        total[samples(start) :][: len(sound)] += level * sound
    return total


def drive(sound, amount):
    """Saturate for punch, oversampled so that the new harmonics do not alias."""
    return unit(signal.resample_poly(np.tanh(amount * signal.resample_poly(unit(sound), 4, 1)), 1, 4))
