"""The word mark: chamfered, slanted capitals 100 units high, with a burst of tracer beneath."""

from svg import ORANGE, WHITE, document, glow, gradient, group, inked, path, place, star

# Width and outline.
LETTERS = {
    "D": (92, "M0 0H68L92 24V76L68 100H0ZM26 23V77H57L66 68V32L57 23Z"),
    "R": (94, "M0 0H72L90 18V50L74 65L94 100H64L46 68H26V100H0ZM26 22V47H58L64 41V28L58 22Z"),
    "I": (26, "M0 0H26V100H0Z"),
    "F": (80, "M18 0H80V23H26V43H70V66H26V100H0V18Z"),
    "T": (86, "M0 0H86V23H56V100H30V23H0Z"),
    "E": (84, "M18 0H84V23H26V39H72V61H26V77H84V100H0V18Z"),
}
GAP = 11


def tracer(x, y, length, half):
    """A streak that swells from its tail at x to a white-hot head."""
    def streak(tail, thick, colour):
        return path(f"M{tail} 0L{length - 14} {-thick}L{length} 0L{length - 14} {thick}Z", colour)

    return place(x, y, streak(0, half, ORANGE), streak(length * 0.55, half * 0.4, "#fff3d6"))


def draw():
    ice_defs, ice = gradient("linear", ((0, WHITE, 1), (0.5, WHITE, 1), (1, "#c4e4ff", 1)), x2=0, y2=1)
    blue_defs, blue = gradient("linear", ((0, "#e2f4ff", 1), (1, "#74c2ff", 1)), x2=0, y2=1)
    x, depth, faces = 0, "", ""
    for index, letter in enumerate("DRIFTFIRE"):
        width, outline = LETTERS[letter]
        depth += place(x + 3, 6, path(outline, "#234a7a", fill_rule="evenodd"))
        faces += place(x, 0, path(outline, ice if index < 5 else blue, fill_rule="evenodd"))
        x += width + GAP
    word = group(inked(depth, width=3), faces, transform="translate(44 22) scale(1.12) skewX(-12)")
    burst = tracer(10, 164, 880, 8) + tracer(150, 184, 440, 4) + tracer(610, 184, 190, 4)
    head = glow(892, 164, 60, 33, ORANGE, 0.8) + place(892, 164, star((52, 8, 16, 8, 28, 8, 16, 8, 30, 8, 16, 8, 28, 8, 16, 8), "#fff3d6"))
    return document(960, 200, ice_defs, blue_defs, word, burst, head)
