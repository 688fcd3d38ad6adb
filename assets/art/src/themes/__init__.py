"""The kinds of deck. Each is a module with:

FLOOR            the colour of its floor
WALL             the colour of its walls' tops, before quiet.py tones them down
WALL_TONE        how bright those end up, of 255: floors are near 55, and a cluttered wall needs more to stand clear
FLOOR_CORNER     the corner radius of a dark floor plate
TEAR             how far torn plating juts into the void
floors()         seven cells, the commonest first
crates()         two cells, without the floor under them
wall(mask)       one cell, and likewise hull()
floor_props()    eight drawings about the origin
wall_props()     eight more, of which the first two are lamps
sky()            a whole picture
"""

from . import derelict, freighter, greenhouse, station, warship

THEMES = {"freighter": freighter, "station": station, "derelict": derelict, "warship": warship, "greenhouse": greenhouse}
