"""The battle's music: a low pulse in D minor that waits, stirs, holds its breath and presses on.

It is heard for a long time under thought and gunfire, so it has little tune and no sharp attack.
"""

from dsp import dice, fade, wind
from instruments import bass, bell, drum, flute, keys, pad, phrase, pluck, shaker
from space import Tape

BEAT = 60 / 96
BAR = 4 * BEAT

# Two bars each: the bass, then the chord from its lowest note.
WAIT = "D2 D3 A3 D4", "D2 D3 A3 E4", "D2 D3 Bb3 F4", "D2 D3 A3 E4"
STIR = "D2 F3 A3 D4", "Bb1 F3 Bb3 D4", "G1 G3 Bb3 D4", "A1 E3 A3 C4"
HOLD = "Bb1 F3 A3 D4", "C2 G3 C4 E4"
PRESS = "D2 A3 D4 F4", "Bb1 Bb3 D4 F4", "G1 Bb3 D4 G4", "A1 A3 D4 E4"

SIGNALS = "-:4 | -:2 A4:2 | E5:4 | -:4 | -:4 | -:2 F5:2 | E5:3 A4:1 | -:4"
# The opening of the menu's tune, at half its speed.
MEMORY = "A4:2 D5:1 E5:1 | F5:3 D5:1 | E5:4 | -:2 G4:2"
LAMENT = "A4:4 | -:2 G4:1 A4:1 | F4:4 | -:2 F4:1 A4:1 | Bb4:3 D5:1 | Bb4:2 G4:2 | A4:4 | E4:3 -:1"


def _up(note, octaves=1):
    return f"{note[:-1]}{int(note[-1]) + octaves}"


def _bars(first, chords):
    """Yield (start, which of the chord's two bars, bass, chord)."""
    for index in range(2 * len(chords)):
        root, *chord = chords[index // 2].split()
        yield (first + index) * BAR, index % 2, root, chord


def _strings(tape, first, chords, level, cutoff):
    for start, second, root, chord in _bars(first, chords):
        if not second:
            tape.add(start, 0.1, bass(root, 2 * BAR - 0.2, 0.3), wet=0)
            for note in chord:
                tape.add(start - 0.5, level, pad(note, 2 * BAR - 0.2, 1.5, 1.5, cutoff), wet=0.7)


def _pulse(tape, first, chords, level, bright):
    """Eighths accented three, three, two: steady, but never at rest."""
    for start, second, root, _ in _bars(first, chords):
        for eighth in range(8):
            accent = eighth in (0, 3, 6)
            note = _up(root, 2 if second and eighth == 7 else 1)
            tone = pluck(note, 0.7, bright if accent else bright - 0.15)
            tape.add(start + eighth * BEAT / 2, level * (1 if accent else 0.55) * dice.uniform(0.9, 1), tone, wet=0.15)


def _arpeggio(tape, first, chords, level, patterns):
    """A pattern has a character a sixteenth: a note of the chord, or a dot for a rest."""
    for start, second, _, chord in _bars(first, chords):
        for sixteenth, mark in enumerate(patterns[second]):
            if mark != ".":
                tone = pluck(_up(chord[int(mark)]), 0.55, dice.choice((0.35, 0.45, 0.55)))
                tape.add_echoing(start + sixteenth * BEAT / 4, level * dice.uniform(0.7, 1), tone, 0.75 * BEAT, 0.4 * (int(mark) - 1))


def _drums(tape, first, bars, level, *patterns):
    """A pattern has a character a sixteenth: B and b for the big drum, t for a tom, S and s for the shaker."""
    for bar in range(bars):
        for sixteenth, mark in enumerate(patterns[bar % len(patterns)]):
            start = (first + bar) * BAR + sixteenth * BEAT / 4
            force = level * (1 if mark.isupper() else 0.55) * dice.uniform(0.85, 1)
            if mark in "Bb":
                tape.add(start, force, drum(55), wet=0.12)
            elif mark == "t":
                tape.add(start, force * 0.8, drum(dice.choice((110, 146.8)), 0.35), dice.uniform(-0.5, 0.5), 0.6)
            elif mark in "Ss":
                tape.add(start, force * 0.2, shaker(), 0.35, 0.3)


def _swell(tape, bar):
    tape.add((bar - 1) * BAR, 0.04, fade(wind(BAR + 0.4, 400, 900, 2200), BAR, 0.4), wet=1.2)


def _wait(tape, first):
    _strings(tape, first, WAIT, 0.085, 700)
    _pulse(tape, first, WAIT, 0.3, 0.66)
    _drums(tape, first, 8, 0.36, "B..b............", "................")
    _drums(tape, first + 4, 4, 0.25, "..s...s...s...S.")
    for beat, note, _ in phrase(SIGNALS):
        tape.add_echoing(first * BAR + beat * BEAT, 0.12, bell(note), 0.75 * BEAT, -0.3, 1.2)


def _stir(tape, first):
    _strings(tape, first, STIR, 0.095, 950)
    _pulse(tape, first, STIR, 0.31, 0.73)
    _arpeggio(tape, first, STIR, 0.15, ("..0..1..2.....1.", "..0..1..2..1...."))
    _drums(tape, first, 8, 0.38, "B.sb..S...s.b.S.", "B.sb..S...s.t.Ss")


def _hold(tape, first):
    _strings(tape, first, HOLD, 0.12, 1200)
    for beat, note, _ in phrase(MEMORY):
        tape.add_echoing(first * BAR + beat * BEAT, 0.22, keys(note), 0.75 * BEAT, 0.2, 0.9)
    _drums(tape, first + 3, 1, 0.3, "........t..t..tt")


def _press(tape, first):
    _strings(tape, first, PRESS, 0.095, 1300)
    _pulse(tape, first, PRESS, 0.33, 0.8)
    _arpeggio(tape, first, PRESS[:3], 0.11, ("0.12.10.2.12.10.", "0.12.10.2.1.2.1."))
    _drums(tape, first, 7, 0.42, "B.sbs.S.t.s.B.Ss", "B.sbs.S.t.stb.tS")
    # The last bar thins out, to lead back to the wait.
    _drums(tape, first + 7, 1, 0.34, "B.sb..s...s.....")
    for beat, note, beats in phrase(LAMENT):
        tape.add(first * BAR + beat * BEAT, 0.12, flute(note, beats * BEAT), -0.15, 0.9)


def music():
    tape = Tape(28 * BAR)
    _wait(tape, 0)
    _swell(tape, 8)
    _stir(tape, 8)
    _hold(tape, 16)
    _swell(tape, 20)
    _press(tape, 20)
    return tape.play(3.2)
