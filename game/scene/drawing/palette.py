"""The colours of the furniture and the lettering."""

Colour = tuple[int, int, int]

BACKDROP: Colour = (21, 15, 11)
OAK: Colour = (36, 26, 19)
FRAME: Colour = (107, 71, 39)
IRON: Colour = (71, 75, 80)
FELT: Colour = (51, 64, 47)
BRASS: Colour = (217, 168, 67)
SOOT: Colour = (29, 22, 16)

# Lettering on oak
PARCHMENT: Colour = (233, 219, 184)
CREAM: Colour = (255, 246, 224)
DIM: Colour = (185, 168, 136)
GOLD: Colour = (240, 195, 90)
WARNING: Colour = (255, 154, 98)
GOOD: Colour = (166, 208, 128)

# Lettering on parchment
INK: Colour = (42, 29, 20)
FADED_INK: Colour = (104, 80, 50)
BLOOD: Colour = (158, 42, 32)

# By side. Shape tells the sides apart too: see furniture.badge and furniture.banner.
SIDE: tuple[Colour, Colour] = ((185, 50, 38), (42, 102, 176))
SIDE_ON_OAK: tuple[Colour, Colour] = ((232, 96, 76), (106, 166, 238))
SIDE_ON_PAPER: tuple[Colour, Colour] = (BLOOD, (29, 76, 136))


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies a share of the way from one to another.

    >>> mix((0, 0, 0), (200, 100, 50), 0.5)
    (100, 50, 25)
    """
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
