"""The kinds of deck. Each is a module with:

FLOOR            the colour of its floor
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
