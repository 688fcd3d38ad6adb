"""The menu's music: sixteen slow bars in D minor, a piano's question and a flute's answer."""

from dsp import dice
from instruments import bass, bell, flute, keys, pad, phrase
from space import Tape

BEAT = 50 / 64

# One bar each: the bass, then the chord from its lowest note.
BARS = (
    "D2 F3 A3 C4 E4", "Bb1 F3 Bb3 D4 F4", "F2 F3 A3 C4 F4", "C2 G3 C4 E4 G4",
    "G2 G3 Bb3 D4 F4", "D2 F3 A3 D4 F4", "Bb1 F3 Bb3 D4 F4", "A1 E3 A3 C4 E4",
    "Bb1 F3 Bb3 D4 F4", "C2 G3 C4 E4 G4", "A1 E3 A3 C4 G4", "D2 F3 A3 D4 F4",
    "G2 G3 Bb3 D4 F4", "A1 F3 A3 C4 F4", "Bb1 F3 Bb3 D4 F4", "A1 E3 A3 D4 E4",
)
QUESTION = """
    A4:1 D5:.5 E5:.5 F5:1.5 E5:.5 | D5:3 -:1 | A4:1 C5:.5 F5:.5 A5:1.5 G5:.5 | E5:3 -:1 |
    D5:1 F5:.5 G5:.5 Bb5:1.5 A5:.5 | F5:1.5 E5:.5 D5:2 | F5:1.5 D5:.5 C5:1 D5:1 | A4:3 -:1
"""
ANSWER = """
    D5:1 F5:.5 G5:.5 A5:2 | G5:1.5 E5:.5 C5:2 | E5:1 G5:.5 A5:.5 C6:1.5 A5:.5 | A5:1 F5:3 |
    D5:1 F5:.5 G5:.5 Bb5:1.5 A5:.5 | A5:1.5 G5:.5 F5:1 C5:1 | D5:2 F5:1.5 D5:.5 | E5:3 -:1
"""
# (beat, note of the chord): the left hand is sparse under the question and flows under the answer.
SPARSE = (0, 0), (1, 1), (1.5, 2), (3, 1)
FLOWING = (0, 0), (0.5, 1), (1, 2), (1.5, 3), (2.5, 2), (3, 1), (3.5, 2)
STARS = (6.5, "A6"), (14.5, "G6"), (15, "E6"), (29.5, "E6"), (30.5, "C6"), (31, "A5"), (46.5, "D6"), (47, "A6"), (62, "A6"), (63, "E6")


def music():
    tape = Tape(4 * len(BARS) * BEAT)
    for index, bar in enumerate(BARS):
        root, *chord = bar.split()
        start, answering = 4 * index * BEAT, index >= 8
        tape.add(start, 0.17, bass(root, 4 * BEAT - 0.15), wet=0.05)
        for note in chord:
            # Strings are slow to speak, so they come in early.
            tape.add(start - 0.35, 0.1, pad(note, 4 * BEAT - 0.1, 0.9, 1.1, 1500 if answering else 850), wet=0.7)
        for beat, voice in FLOWING if answering else SPARSE:
            late = dice.uniform(0, 0.014)
            tape.add(start + beat * BEAT + late, dice.uniform(0.13, 0.18), keys(chord[voice], 3.0), 0.25 * voice - 0.5, 0.6)
    for beat, note, _ in phrase(QUESTION):
        tape.add_echoing(beat * BEAT, 0.46 if beat % 1 == 0 else 0.36, keys(note), 0.75 * BEAT, 0.1, 0.7)
    for beat, note, beats in phrase(ANSWER):
        tape.add((32 + beat) * BEAT - 0.03, 0.2, flute(note, beats * BEAT - 0.05), -0.1, 0.8)
        tape.add_echoing((32 + beat) * BEAT, 0.2, keys(note), 0.75 * BEAT, 0.1, 0.7)
    for beat, note in STARS:
        tape.add_echoing(beat * BEAT, 0.07, bell(note), 0.75 * BEAT, dice.uniform(-0.7, 0.7), 1.3)
    return tape.play(4.5)
