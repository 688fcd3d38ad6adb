"""The band. Each voice is a sum of sines that stops short of 7 kHz, so nothing aliases."""

from functools import cache

import numpy as np

from dsp import RATE, TAU, burst, clock, decay, dice, fade, mix, thump, unit

CEILING = 7000


def hertz(note):
    """The pitch of a note written as D4, Bb2 or F#5."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def phrase(text):
    """Yield (beat, note, beats) from text such as "A4:3 -:1 | D5:4", where - is a rest and a bar has four beats."""
    for index, bar in enumerate(text.split("|")):
        beat: float = 4 * index
        for word in bar.split():
            note, beats = word.split(":")
            if note != "-":
                yield beat, note, float(beats)
            beat += float(beats)
        assert beat == 4 * index + 4, f"not four beats: {bar}"


def _struck(note, partials, rise):
    """Partials, each (ratio, level, life), that start together and die away."""
    pitch = hertz(note)
    audible = [(ratio * pitch, level, life) for ratio, level, life in partials if ratio * pitch < CEILING]
    return unit(mix(*((0, level, np.sin(TAU * mode * clock(life)) * decay(life, rise)) for mode, level, life in audible)))


@cache
def keys(note, life=4.0):
    """A felt piano: two strings a shade apart, and a soft hammer."""
    strings = [(n * tuning, level / n**1.7, life / n**0.6) for n in range(1, 9) for tuning, level in ((1, 1), (1.0016, 0.45))]
    return mix((0, 1, _struck(note, strings, 0.005)), (0, 0.04, burst(0.04, 200, 1200, 0.002)))


@cache
def bell(note, life=2.5):
    return _struck(note, ((1, 1, life), (1.002, 0.3, life), (2, 0.3, life / 2), (3, 0.1, life / 3), (4.02, 0.14, life / 5)), 0.002)


@cache
def pluck(note, life=0.5, bright=0.6):
    """A sawtooth behind a closing filter; `bright`, below 1, is how open it starts."""
    return _struck(note, [(n, bright ** (n / 2) / n * (-1) ** n, life / n**0.45) for n in range(1, 19)], 0.004)


def pad(note, length, rise=1.0, fall=1.8, cutoff=1100):
    """Stereo strings: three detuned voices spread from left to right, held for `length` and then released."""
    t = clock(length + fall)
    cycle = np.linspace(0, 1, 2048)
    harmonics = np.arange(1, min(24, int(CEILING / hertz(note))))[:, None]
    wave = (np.sin(TAU * harmonics * cycle) / harmonics / (1 + (harmonics * hertz(note) / cutoff) ** 2)).sum(0)

    def voice(cents):
        wander = 0.012 * np.sin(TAU * (dice.uniform(0.3, 0.8) * t + dice.rand()))
        return np.interp((hertz(note) * 2 ** (cents / 1200) * t + wander + dice.rand()) % 1, cycle, wave)

    centre = voice(0)
    return fade(unit(np.array([centre + 0.7 * voice(-6), centre + 0.7 * voice(6)])), rise, fall)


def bass(note, length, rise=0.08, fall=0.5):
    # The upper harmonics carry the note on speakers too small for the fundamental.
    phase = TAU * hertz(note) * clock(length + fall)
    tone = np.sin(phase) + 0.45 * np.sin(2 * phase) + 0.18 * np.sin(3 * phase) + 0.06 * np.sin(4 * phase)
    return fade(unit(tone) * np.linspace(1, 0.6, len(tone)), rise, fall)


def flute(note, length):
    """A held lead whose vibrato comes in late, as a player's does."""
    t = clock(length + 0.3)
    vibrato = 0.004 * np.clip(t - 0.3, 0, 1) * np.sin(TAU * 4.8 * t)
    phase = TAU * np.cumsum(hertz(note) * (1 + vibrato)) / RATE
    tone = sum(level * np.sin(n * phase) for n, level in enumerate((1, 0.3, 0.2, 0.06, 0.03), 1))
    return fade(unit(tone) * np.linspace(1, 0.7, len(t)), 0.12, 0.4)


def drum(pitch, life=0.5):
    """A padded drum. It has no crack, so that it is never taken for a shot."""
    return fade(mix((0, 1, thump(life, pitch * 2, pitch, 0.025)), (0, 0.15, burst(life / 4, 150, 800))), 0.003, 0.02)


def shaker(life=0.07):
    return burst(life, 3200, 6000, 0.005)
