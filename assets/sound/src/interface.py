"""The console's voice. Its notes are in D minor, like the music that it plays over; only victory turns major."""

from dsp import burst, clack, fade, metal, mix, samples, thump
from instruments import bass, bell, drum, keys, pad, pluck
from space import room


def _chord(start, level, notes, length, rise, fall, cutoff):
    return [(start, level, pad(note, length, rise, fall, cutoff)[0]) for note in notes.split()]


def click():
    return room(mix((0, 0.6, clack(2100, 0.025)), (0, 0.7, bell("D6", 0.09)), (0, 0.5, thump(0.03, 600, 320, 0.005))), 0.08, 0.12)


def refuse():
    def buzz(note):
        return mix((0, 1, pluck(note, 0.26, 0.85)), (0, 0.25, burst(0.02, 400, 1800)))

    return room(mix((0, 0.9, buzz("Bb3")), (0.1, 1, buzz("E3"))), 0.12, 0.2)


def turn():
    return room(mix((0, 0.75, bell("A4", 0.55)), (0.12, 1, bell("D5", 0.85))), 0.25, 0.6)


def round():
    chimes = [(0.07 * n, 0.4, bell(note, 1.3)) for n, note in enumerate(("D4", "A4", "E5"))]
    return room(mix((0, 0.8, drum(73.4, 0.6)), (0, 0.2, metal(0.5, 293.7)), (0, 0.4, pluck("D3", 1.1, 0.7)), *chimes), 0.35, 0.9)


def alarm():
    # A tritone, twice: urgent, but short enough to hear at every attack.
    notes = [(0.095 * n, 1, mix((0, 1, pluck(note, 0.3, 0.7)), (0, 0.4, bell(note, 0.2)))) for n, note in enumerate(("E5", "Bb5") * 2)]
    return room(mix((0, 0.7, thump(0.14, 260, 110)), *notes), 0.22, 0.35)


def victory():
    # B flat, C, D major: a climb out of the minor key.
    chords = (
        *_chord(0, 0.24, "Bb2 F3 D4 F4", 0.36, 0.02, 0.14, 2000),
        *_chord(0.42, 0.27, "C3 G3 E4 G4", 0.36, 0.02, 0.14, 2200),
        *_chord(0.84, 0.3, "D3 A3 D4 F#4 A4", 0.6, 0.02, 1.6, 2600),
    )
    tune = (0, "D5"), (0.28, "F5"), (0.42, "E5"), (0.7, "G5"), (0.84, "A5"), (1.12, "F#5"), (1.26, "A5"), (1.4, "D6")
    bells = [(at, 0.45, bell(note, 0.6 if at < 0.8 else 1.8)) for at, note in tune]
    drums = (0, 0.6, drum(58.3)), (0.42, 0.6, drum(65.4)), (0.84, 0.9, drum(73.4, 1)), (0.84, 0.1, burst(1.8, 2500, 6000, 0.01))
    return room(mix(*chords, *bells, *drums, (0.84, 0.3, bass("D2", 0.6, 0.02, 1.5))), 0.4, 1.3)


def defeat():
    chords = *_chord(0, 0.2, "G2 D3 Bb3", 0.9, 0.05, 0.5, 900), *_chord(1.14, 0.22, "D3 F3 A3", 0.5, 0.15, 1.5, 650)
    tune = [(0.38 * n, 0.6, keys(note, 1.3 if n < 3 else 2.4)) for n, note in enumerate(("Bb4", "G4", "E4", "D4"))]
    drums = (0, 0.7, drum(49, 0.9)), (1.14, 0.6, drum(73.4, 1.2)), (1.14, 0.25, bass("D2", 0.4, 0.05, 1.5))
    return fade(room(mix(*chords, *tune, *drums), 0.45, 1.4)[: samples(3.3)], 0.0005, 0.6)


PEAKS = {click: -20, refuse: -17, turn: -21, round: -17, alarm: -15, victory: -9, defeat: -10}
