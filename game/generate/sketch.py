"""A board being composed: the pieces from which every kind of place is made."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from game.core.board import INCH, Path, Point, Shape, Terrain
from game.core.geometry import COMPASS, Vector, between, heading
from game.generate.chance import Chance

SIZE = 12 * INCH
MIDDLE = SIZE // 2
_HULL = ((-1, 0), (-0.7, 0.7), (-0.25, 1), (0.25, 1), (0.7, 0.7), (1, 0))


def turned(at: Vector, axis: Vector, points: Iterable[Vector]) -> Path:
    """Points given along and across an axis, as places on the board."""
    (x, y), (dx, dy) = at, axis
    return tuple((round(x + a * dx - b * dy), round(y + a * dy + b * dx)) for a, b in points)


def oblong(at: Vector, width: float, height: float, tilt: float = 0) -> Path:
    """A rectangle about a point, whose top falls by `tilt` for each unit across."""
    a, b = width / 2, height / 2
    return turned(at, heading((0, 0), (1, tilt)), ((-a, -b), (a, -b), (a, b), (-a, b)))


def rounded(line: Path) -> Path:
    """The same line with its corners cut."""
    cuts = (between(a, b, t) for a, b in pairwise(line) for t in (0.25, 0.75))
    return (line[0], *list(cuts)[1:-1], line[-1])


class Sketch:
    """The attacker comes from the bottom. The middle 6" of the width are left for the fighting."""

    def __init__(self, chance: Chance, snow: bool) -> None:
        self.chance = chance
        self.look = "snow" if snow else "grass"
        self.shapes: list[Shape] = []

    def add(self, terrain: Terrain, look: str, points: Iterable[Point], name: str = "") -> None:
        on_board = tuple((min(max(x, 0), SIZE), min(max(y, 0), SIZE)) for x, y in points)
        low = look in ("water", "table", "hearth")
        self.shapes.append(Shape(terrain, on_board, look, name, low))

    def slant(self, fall: float) -> None:
        """Let all that is drawn so far run downhill, by so much for each unit across."""
        self.shapes = [
            replace(it, points=tuple((x, round(y + (x - MIDDLE) * fall)) for x, y in it.points))
            for it in self.shapes
        ]

    def near(self, x: float, y: float, spread: float = 25) -> Point:
        return self.chance.near(x, spread), self.chance.near(y, spread)

    def blob(self, at: Vector, across: float, down: float, every: int = 1) -> Path:
        """A ragged oval, with a corner at every so many points of the compass."""
        reaches = [(way, self.chance.between(0.86, 1.1)) for way in COMPASS[::every]]
        axis = heading((0, 0), (1, self.chance.between(-0.3, 0.3)))
        return turned(at, axis, [(x * across * r, y * down * r) for (x, y), r in reaches])

    def prize(self, name: str, look: str, at: Vector, across: float, down: float) -> None:
        """The place that is held or looted."""
        self.add("objective", look, self.blob(at, across, down), name)

    def rough(self, look: str, at: Vector, across: float, down: float) -> None:
        if self.look == "snow" and look in ("scrub", "crops"):
            look = "drift"
        self.add("rough", look, self.blob(at, across, down))

    def pool(self, at: Vector, across: float, down: float) -> None:
        self.add("impassable", "water", self.blob(at, across, down))

    def rock(self, at: Vector, size: float) -> None:
        self.add("impassable", "rock", self.blob(at, size, size * 0.85, every=2))

    def wood(self, at: Vector, size: float) -> None:
        self.add("impassable", "trees", self.blob(at, size, size * self.chance.between(0.85, 1.1)))

    def house(self, at: Vector, width: float, height: float) -> None:
        self.add("impassable", "house", oblong(at, width, height, self.chance.between(-0.16, 0.16)))

    def field(self, at: Vector, width: float, height: float) -> None:
        self.add("rough", "crops", oblong(at, width, height, self.chance.between(-0.06, 0.06)))

    def line(self, look: str, *points: Vector) -> None:
        self.add("obstacle", look, [self.near(x, y, 10) for x, y in points])

    def ship(self, at: Vector, bow: Vector) -> None:
        outline = [*_HULL, *((a, -b) for a, b in _HULL[-2:0:-1])]
        hull = turned(at, heading((0, 0), bow), [(a * 205, b * 62) for a, b in outline])
        self.add("impassable", "ship", hull)

    def fill(self, spots: Iterable[Vector], *kinds: str) -> None:
        """Give each spot, about 2" across, a different one of these pieces."""
        for (x, y), kind in zip(spots, self.chance.shuffled(kinds), strict=False):
            at, size = self.near(x, y), self.chance.between(85, 120)
            match kind:
                case "wood":
                    self.wood(at, size)
                case "rocks":
                    self.rock(at, size * 0.62)
                    self.rock((at[0] + self.chance.pick((-70, 70)), at[1] + 62), size * 0.28)
                case "hut":
                    self.house((x, y), 215, 145)
                case "field":
                    self.field((x, y), 205, size * 2.3)
                case "pool":
                    self.pool(at, size, size * 0.85)
                case _:
                    self.rough(kind, at, size, size * 1.3)
