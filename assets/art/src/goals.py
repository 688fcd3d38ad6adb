"""What marks a place to reach or to hold, drawn about the origin. Every theme has the same pieces."""

from materials import chamfered, ring
from svg import INK, WHITE, around, circle, glow, group, line, mirrored, path, place, rect

EXIT, HOLO = "#5dffb0", "#6fe3ff"


def pod_deck():
    return rect(-64, -64, 128, 128, "#1c2b30", opacity=0.9) + rect(-60, -60, 124, 124, "#39525a", 8, opacity=0.9)


def pod_seat():
    """Sunk into the deck and close to it in tone, so that it is taken for neither cover nor a figure."""
    pad, bolster = "#54717a", "#456069"
    out = pod_deck() + rect(-52, -52, 104, 108, "#24363c", 16) + rect(-24, -48, 48, 16, pad, 8)
    out += rect(-32, -28, 64, 44, pad, 8) + rect(-32, 20, 64, 32, pad, 8)
    out += rect(-48, -16, 12, 64, bolster, 6) + rect(36, -16, 12, 64, bolster, 6)
    return out + line("M-16 -28V0L0 18L16 0V-28M-32 18H32", "#b79a52", 7, "butt") + circle(0, 18, 8, "#c3d0d4")


def pod_aisle():
    marks = "M-24 -4L0 -28L24 -4M-24 32L0 8L24 32"
    studs = "".join(rect(x, y, 4, 16, EXIT, opacity=0.6) for x in (-52, 48) for y in (-40, 24))
    return pod_deck() + rect(-40, -64, 80, 128, "#1b3033") + glow(0, 0, 52, 58, EXIT, 0.25) + line(marks, EXIT, 9, "butt", opacity=0.6) + studs


def runner():
    limbs = "M4 -12L-3 6L10 13L8 27M-3 6L-10 18L-23 19M3 -11L-10 -12L-17 -3M4 -11L12 -1L22 -3"
    return circle(9, -23, 6, WHITE) + line(limbs, WHITE, 6.5)


def escape_hatch():
    out = glow(0, 0, 64, 64, EXIT, 0.7, falloff=((0.8, 1), (1, 0))) + circle(0, 0, 57, INK) + circle(0, 0, 55, "#c3d0d4")
    out += ring(0, 0, 49, "#f0b63a", 8) + ring(0, 0, 49, "#22272b", 8, stroke_dasharray="9.62")
    out += circle(0, 0, 43, "#22343a") + circle(0, 0, 38, "#12784f") + ring(0, 0, 38, EXIT, 2.5)
    clamp = rect(-6, -58, 12, 18, "#dfe8ea", 2, stroke=INK, stroke_width=1.5)
    return out + place(0, 0, around(4, clamp), turn=45) + runner()


def control_plate():
    out = rect(-64, -64, 128, 128, "#0e2434", opacity=0.75) + chamfered(-58, -58, 116, 116, 14, "#27495f", opacity=0.8)
    traces = around(4, mirrored(line("M28 8H44L52 16H64", HOLO, 4, "butt")), circle(42, 42, 5, HOLO))
    chip = chamfered(-26, -26, 52, 52, 10, "none", stroke=HOLO, stroke_width=4) + rect(-8, -8, 16, 16, HOLO, 3)
    return out + glow(0, 0, 56, 56, HOLO, 0.2) + group(traces, chip, opacity=0.32)


def command_table():
    out = glow(0, 0, 64, 64, HOLO, 0.7, falloff=((0.8, 1), (1, 0))) + circle(0, 0, 57, INK) + circle(0, 0, 55, "#62798f")
    out += around(8, rect(-9, -53, 18, 7, "#12293a", 2), rect(-6, -51, 12, 3, HOLO))
    out += circle(0, 0, 43, "#0b2b40") + ring(0, 0, 43, HOLO, 2.5) + glow(0, 0, 44, 44, HOLO, 0.7)
    out += ring(0, 0, 34, HOLO, 4, stroke_dasharray="40 13.4", opacity=0.7) + ring(0, 0, 25, HOLO, 1.2, opacity=0.7)
    flag = line("M-9 17V-17", WHITE, 4) + place(-9, -8, mirrored(path("M0 -9H26L19 0V1H0Z", WHITE)))
    return out + flag


def pieces():
    return [pod_seat(), pod_aisle(), escape_hatch(), control_plate(), command_table()]
