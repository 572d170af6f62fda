"""The board as plain shapes. Lengths are whole hundredths of an inch, from the top left."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

INCH = 100
OBSTACLE_THICKNESS = 25
DEFAULT_ZONE_DEPTH = 3 * INCH

Point = tuple[int, int]
Path = tuple[Point, ...]
Terrain = Literal["rough", "impassable", "obstacle", "indoors", "deploy", "objective"]
Shows = Literal["both", "picture", "paint"]  # of a board's own picture, and the game's paint

GROUNDS = ("grass", "snow", "sand", "floor")
UNPAINTED = "none"  # a look that any terrain may have, so that the map's own art shows
# How each class of terrain may be painted. The first is its default.
LOOKS: dict[Terrain, tuple[str, ...]] = {
    "rough": ("scrub", "marsh", "scree", "ford", "drift", "crops", "benches", "wood"),
    "impassable": ("rock", "house", "water", "ship", "trees", "wall", "table", "hearth"),
    "obstacle": ("wall", "fence", "hedge", "ditch", "bench"),
    "indoors": ("floor",),
    "deploy": ("none",),
    "objective": ("none", "bridge", "earth", "sand", "road", "hill"),
}
OPEN_LOOKS = ("road", "hill")  # with no name, these are no objective: they only show
_EFFECTS: dict[Terrain, str] = {
    "rough": "Halves movement (T5), and hides nobody.",
    "obstacle": "A line that takes a turn to cross (T6).",
    "indoors": "A cramped space (T9).",
    "deploy": "Where a new band lines up.",
    "objective": "A named place to hold or to loot.",
}


class Shape(Struct, frozen=True, omit_defaults=True):
    """One piece of terrain: a polygon, or for an obstacle a line through its points.

    An obstacle that closes on itself repeats its first point at the end.
    """

    terrain: Terrain
    points: Path
    look: str
    name: str = ""
    low: bool = False  # impassable ground that sight passes over

    @property
    def called(self) -> str:
        """What a message calls it, after "the"."""
        if self.look != UNPAINTED:
            return self.look
        return self.name or ("obstacle" if self.terrain == "obstacle" else "terrain")

    @property
    def only_shows(self) -> bool:
        return self.look in OPEN_LOOKS and not self.name

    @property
    def effect(self) -> str:
        """What it does in the rules, as a sentence."""
        if self.only_shows:
            return "Open ground, which only shows and changes no rule."
        if self.terrain == "impassable":
            return "Stops bases (T7), but not sight." if self.low else "Stops bases and sight (T7)."
        return _EFFECTS[self.terrain]


class Board(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A whole table."""

    width: int = 12 * INCH
    height: int = 12 * INCH
    shapes: tuple[Shape, ...] = ()
    look: str = "grass"
    name: str = ""
    tile_art: bytes = b""  # the map's own tiles or a photograph, stretched over the whole board
    shows: Shows = "both"

    @property
    def is_photograph(self) -> bool:
        """Whether its own picture is all that shows. The terrain still plays."""
        return self.shows == "picture" and bool(self.tile_art)

    def of(self, terrain: Terrain) -> tuple[Shape, ...]:
        return tuple(shape for shape in self.shapes if shape.terrain == terrain)

    def place(self, name: str) -> Shape | None:
        """The objective of that name."""
        wanted = name.casefold()
        places = (shape for shape in self.of("objective") if not shape.only_shows)
        return next((shape for shape in places if shape.name.casefold() == wanted), None)

    def zone(self, side: int) -> Path:
        """A side's set-up zone: the map's own, or else a strip along the top or bottom."""
        zones = self.of("deploy")
        if side < len(zones):
            return zones[side].points
        depth = min(DEFAULT_ZONE_DEPTH, self.height // 2)
        top = 0 if side == 0 else self.height - depth
        return (0, top), (self.width, top), (self.width, top + depth), (0, top + depth)


@lru_cache(maxsize=16)
def first_copy(board: Board) -> Board:
    """Caches find the very same board at once, but must compare a copy shape by shape."""
    return board


def inches(length: float) -> str:
    """A length as players write it.

    >>> inches(200), inches(235.1)
    ('2"', '2.4"')
    """
    return f'{round(length / INCH, 1):g}"'
