"""The eleven human bodies, facing right. x = 0 is the middle, the shoulder is at y = 55 and the ground at y = 88.

Each has one big shape that no other has, since that is all that shows at 45 px.
"""

from cel import (
    ALARM,
    BONE,
    BRASS,
    BROWN,
    FAIR,
    GEAR,
    GLASS,
    LAMP,
    LEATHER,
    OLIVE,
    PALE,
    PEACH,
    SLATE,
    STEEL,
    TAN,
    TRIM,
    TRIM_DARK,
    TRIM_MID,
    box,
    flat,
    oval,
    part,
    tube,
)
from svg import INK, ORANGE, circle, ellipse, line, path, place, rect

TORSO = "M-11 51Q0 46 11 51L12 72H-12Z"


def boot(x, colour=GEAR, scale=1):
    return place(x, 86, part("M-5 0V-7H4V-5Q9 -5 9 0Z", colour, depth=1.5), scale=scale)


def legs(back, front, colour=TRIM_MID, width=8, boots=GEAR):
    far = tube(f"M5 69L{front} 75V80", colour, width) + boot(front, boots)
    return far + tube(f"M-5 69L{back} 80", colour, width) + boot(back, boots)


def belt(y=67, colour=SLATE):
    return rect(-25, y, 50, 4, colour) + rect(2, y, 5, 4, BRASS)


def eyes(x, y):
    return ellipse(x, y, 2, 3, INK) + ellipse(x + 8, y, 1.8, 3, INK)


def face(x, y, skin, *details):
    return part(box(x - 14, y - 14, 29, 27, 12), skin, eyes(x + 2, y + 1), *details, depth=2)


def crew():
    hair = path("M-15 28H-3L-5 37L-9 35L-10 44H-15Z", "#7a4526")
    cap = part("M-14 30Q-15 16 0 16Q13 16 15 27V30Z", TRIM, circle(7, 22, 2.6, PALE))
    cap += flat("M5 28Q16 24 26 29Q26 32 22 31H5Z", TRIM_MID)
    spanner = tube("M-13 66L-17 75", STEEL, 2.5)
    torso = part("M-9 51Q0 46 10 51V72H-10Z", TRIM, belt(colour=LEATHER))
    return spanner + legs(-6, 6, TRIM, 7, LEATHER) + torso + face(1, 36, PEACH, hair, line("M4 44Q7 45.5 9 43.5", INK, 1.2)) + cap


def rigger():
    tanks = tube("M-25 50V43M-28 43H-22", STEEL, 2) + part(box(-30, 49, 10, 22, 5), BRASS) + part(box(-21, 49, 10, 22, 5), BRASS)
    jet = flat("M-3 -8L-13 -2L-9 -2L-11 0H-3Z", ORANGE, path("M-3 -6L-10 -1H-3Z", BONE), edge=1)
    rocket = jet + part("M-6 0V-10H6V-7Q11 -6 11 0Z", TRIM, rect(-6, -3, 18, 3, PALE), depth=1.5)
    feet = tube("M6 70L10 77", TRIM_MID, 10) + place(11, 86, rocket) + tube("M-5 70L-8 77", TRIM, 10) + place(-9, 86, rocket)
    suit = part(oval(0, 61, 15, 14), TRIM, belt())
    inside = part(box(-1, 26, 20, 22, 9), BROWN, eyes(7, 34), path("M-6 22H20V28Q4 26 0 31L-6 38Z", "#2c2230"), edge=1)
    glass = flat(oval(8, 33, 12.5, 12), "#a9ecf7", inside, line("M-1.5 30Q0 24 6 23.5", PALE, 2.4))
    return tanks + feet + suit + part(oval(2, 32, 20, 18), TRIM, glass) + flat(box(-10, 47, 25, 4), STEEL)


def rifleman():
    pack = tube("M-19 48L-23 19", STEEL, 1.4) + flat(oval(-23, 18, 2.4), LAMP)
    pack += part("M-10 46H-20L-23 50V64L-19 68H-10Z", GEAR, rect(-20, 51, 3, 9, LAMP, 1.5))
    visor = flat("M2 27H19V41Q8 44 3 39Q0 33 2 27Z", GLASS, path("M12 28H18V40H12Q14 34 12 28Z", BRASS), line("M4 31H8", LAMP, 2))
    helmet = part("M-13 34Q-14 17 2 17Q17 17 18 33Q18 48 5 48Q-13 49 -13 34Z", TRIM, visor) + flat(oval(-6, 36, 3.6), STEEL)
    return pack + legs(-13, 11) + flat(oval(12, 74, 3.5), STEEL) + part(TORSO, TRIM, belt()) + helmet


def marine():
    greave = part("M-8 0L-6 -8L-8 -16H6L5 -7L11 -4V0Z", TRIM_MID, rect(-9, -4, 21, 4, GEAR))
    feet = place(11, 86, greave) + place(-12, 86, greave)
    chest = part("M-17 45H18L16 62L10 73H-10L-16 62Z", TRIM, belt())
    far = part("M12 38H24L30 45V56H14Z", TRIM_MID, rect(12, 52, 20, 4, STEEL))
    near = part(
        "M-29 44L-22 35H-11L-5 45L-8 58H-29Z", TRIM, line("M-23 44L-17 50L-11 44", PALE, 3, "butt"), rect(-30, 54, 26, 4, STEEL)
    )
    crest = part("M-13 14L5 16L11 23H-7Z", PALE)
    visor = path("M-1 29L18 31V37H12V46H7V37L-1 35Z", GLASS) + line("M3 32.5L16 34", LAMP, 2.2)
    helmet = part("M-10 27L-4 20H10L17 28V42L12 48H-1L-10 41Z", TRIM, visor)
    return far + feet + chest + crest + helmet + near


def gunner():
    rounds = "".join(rect(-27, y, 12, 3, BRASS, 1.5) for y in (21, 26, 31))
    pack = part(
        "M-32 17L-28 13H-13L-9 17V62H-32Z", TRIM, flat(box(-28, 19, 14, 17, 1), GLASS, rounds), rect(-32, 44, 24, 4, SLATE)
    )
    feed = "M-25 60Q-25 77 -8 73Q4 71 11 62"
    feed = tube(feed, BRASS, 5.5) + line(feed, "#8a5a22", 5.5, "butt", stroke_dasharray="1.3 2.6")
    beard = path("M-12 38L-3 39Q2 44 7 41Q14 40 20 42V53H-12Z", "#7a4526")
    head = face(4, 37, FAIR, beard) + part("M-11 35Q-9 22 5 22Q19 22 19.5 32Q6 29 -11 36Z", TRIM)
    return pack + legs(-10, 11, width=10) + part(oval(2, 60, 16, 14), TRIM) + feed + head


def breacher():
    stripes = "".join(path(f"M{x} 82l7 -10h4l-7 10Z", INK) for x in (3, 11, 19, 27))
    plate = rect(10, 72, 24, 10, BRASS) + stripes + rect(13, 20, 3.5, 64, PALE) + flat(box(21, 30, 8, 4, 1), LAMP)
    shield = place(-1, 0, part("M13 25L17 20H29L33 25V79L29 84H17L13 79Z", TRIM, plate, depth=1), turn=1)
    feet = tube("M0 72L2 79M-13 72L-18 79", TRIM_MID, 9) + boot(2, scale=1.1) + boot(-20, scale=1.1)
    body = part(oval(-7, 62, 20, 13), TRIM, belt(68))
    charges = "".join(flat(box(x, 62, 4, 10, 1), ALARM) for x in (-24, -18))
    mask = part("M-9 35H7V50L3 53H-5L-9 49Z", STEEL, rect(-7, 39, 15, 6, GLASS), rect(-4, 40.5, 10, 3, BRASS), depth=1.5)
    return feet + body + shield + charges + part("M-20 50V43Q-20 30 -7 30Q5 30 6 40V50Z", TRIM) + mask


def sniper():
    folds = line("M-7 58L-15 76M1 62L-2 78", TRIM_DARK, 1.8)
    cloak = part("M-9 46Q-16 62 -31 74L-22 75L-23 83L-13 78L-8 84L-2 78L6 82L13 76Q15 58 10 46Z", TRIM_MID, folds)
    scope = circle(11, 35, 4.4, "#3dbb5c") + circle(11, 35, 2.8, "#d6ffc2") + ellipse(2.5, 35.5, 2, 1.2, PALE)
    opening = flat("M-2 35Q2 26 16 25L19 33L15 47Q1 47 -2 35Z", GLASS, path("M-2 41H20V50H-2Z", GEAR), scope)
    hood = part("M-24 15Q-6 14 4 17Q14 20 21 28L17 31Q18 44 11 50Q-4 53 -13 45Q-16 36 -14 28Q-17 20 -24 15Z", TRIM, opening)
    return tube("M5 72L10 80", SLATE, 6) + boot(10) + boot(-7) + cloak + hood


def officer():
    lining = path("M5 66L3 82H13L9 66Z", GLASS) + belt(63, PALE)
    coat = part("M-12 49H12L11 65L17 80H-7L-23 78Q-13 70 -11 63Z", TRIM, lining)
    epaulette = flat("M-19 49Q-14 45 -7 48V53H-19Z", BRASS)
    hair = path("M-15 26H-4L-5 39L-14 42Z", STEEL) + path("M1 45Q3 39 8 41Q14 39 16 45Q11 45 8 43.5Q5 45 1 45Z", PALE)
    cap = part("M-12 26L-20 20Q-4 17 16 11Q22 12 21 16L15 26Z", TRIM) + flat(
        "M-12 25H15V29H-12Z", GLASS, rect(-12, 26, 28, 2, BRASS)
    )
    cap += flat("M4 29H16L22 33Q10 33 4 29Z", SLATE, edge=1.2) + flat(oval(11, 19.5, 2.6), BRASS, edge=0.8)
    return boot(7, SLATE) + boot(-4, SLATE) + coat + epaulette + face(1, 36, TAN, hair) + cap


def brawler():
    sash = flat("M-8 64Q-16 53 -30 56L-25 60L-29 64Q-18 62 -8 68Z", PALE)
    tails = flat("M-11 30Q-18 24 -27 28L-22 31L-26 37Q-17 36 -11 32Z", TRIM)
    stance = (
        tube("M4 70L17 72L19 79", TRIM, 10)
        + tube("M-4 70L-14 73L-21 80", TRIM, 10)
        + boot(19, OLIVE, 0.8)
        + boot(-23, OLIVE, 0.8)
    )
    jacket = part("M-12 50H13L9 71H-9Z", TRIM, flat("M-1 48L5 60L11 48Z", OLIVE, edge=1), rect(-12, 64, 24, 4.5, PALE))
    hair = "#3f3a5c"
    knot = part(oval(-4, 16, 5.5, 4.5), hair) + flat(box(-5, 19, 6, 4, 1), BRASS)
    brows = line("M0 34.5L6 36.5M15 34.5L10 36.5", INK, 1.8)
    head = face(2, 37, OLIVE, path("M-13 20H18V29H-3L-6 40H-13Z", hair), flat("M-13 29L18 27V32L-13 34Z", TRIM, edge=1), brows)
    return sash + tails + stance + jacket + knot + head


def civilian():
    shoes = tube("M-3 76V83M5 76V83", GEAR, 3) + boot(5, LEATHER, 0.65) + boot(-4, LEATHER, 0.65)
    lapels = flat("M0 48L5 62L10 48Z", PALE, edge=0.9) + line("M5 62V80", TRIM_DARK, 1.4)
    coat = part("M-8 46H9L15 79Q0 82 -16 79Z", TRIM, lapels, rect(-9, 69, 7, 4, PALE, 1))
    hair = part("M-9 45Q-18 45 -16 38Q-23 33 -16 28Q-18 19 -9 21Q-5 13 2 19Q10 14 13 22Q21 23 16 31Z", "#f1e9ff")
    lenses = "".join(flat(oval(x, 37, 3.8), PALE, circle(x + 0.6, 37, 1.7, INK), edge=1.1) for x in (2, 11.5))
    head = part(box(-9, 27, 23, 21, 9), PEACH, ellipse(7, 44, 1.8, 1.4, INK), depth=2)
    beret = part("M-16 28Q-21 16 -3 14Q14 12 14 22Q2 26 -16 28Z", TRIM)
    return shoes + coat + hair + head + lenses + tube("M-3 14L-4 12", TRIM, 1.6) + beret


def mook():
    shanks = (
        tube("M1 68L10 73L6 82", GEAR, 3.6) + boot(6, STEEL, 0.8) + tube("M-7 68L-5 75L-13 82", GEAR, 3.6) + boot(-14, STEEL, 0.8)
    )
    vest = part("M4 47Q-14 44 -15 62L-13 72L-8 68L-4 73L0 68L5 71L8 54Z", TRIM)
    spikes = part("M-5 42L-16 35L-6 33L-11 22L0 27L2 16L8 26L16 19L16 32Z", TRIM)
    slits = path("M4 36L11 39L10 42L5 41ZM21 36L14 39L15 42L20 41Z", INK) + line("M9 46V50M12.5 46V51M16 46V50", INK, 1.2)
    mask = part("M2 32Q12 28 21 33Q24 45 16 52H9Q0 46 2 32Z", BONE, slits, depth=1.5)
    return shanks + vest + spikes + part(oval(7, 40, 13, 12), TRIM_MID) + mask


def bodies():
    roles = (crew, rigger, rifleman, marine, gunner, breacher, sniper, officer, brawler, civilian, mook)
    return [role() for role in roles]
