"""Turning strokes and taps into a piece of terrain."""

from itertools import count, pairwise

from game.core.board import LOOKS, OPEN_LOOKS, Board, Path, Point, Shape, Terrain
from game.core.errors import BadInput
from game.core.geometry import between, crossing, distance, edges, heading, nearest_on, offset
from game.core.roads import ROAD_WIDTH, road_along

TOOLS = ("Outline", "Box", "Rub out")
_TOLERANCE = 5  # hundredths by which a piece may stray from the stroke
_SAME_SPOT = 20
_NEAR_EDGE = 35
_LEAST_AREA = 900


def simplified(points: Path) -> Path:
    """The corners that matter (Ramer, Douglas and Peucker).

    >>> simplified(((0, 0), (50, 2), (100, 0), (100, 100)))
    ((0, 0), (100, 0), (100, 100))
    """
    kept, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        a, b = spans.pop()
        strays = (
            (distance(points[n], nearest_on(points[n], points[a], points[b])), n)
            for n in range(a + 1, b)
        )
        stray, worst = max(strays, default=(0, 0))
        if stray > _TOLERANCE:
            kept.add(worst)
            spans += [(a, worst), (worst, b)]
    return tuple(points[n] for n in sorted(kept))


def area(polygon: Path) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in edges(polygon))) / 2


def untangled(polygon: Path) -> Path:
    """The largest loop of an outline that crosses itself, as a stroke does that overshoots."""
    sides = list(edges(polygon))
    for i, (a, b) in enumerate(sides):
        for j in range(i + 2, len(sides) - (i == 0)):
            if (share := crossing(a, b, *sides[j])) is not None:
                knot = between(a, b, share)
                loops = (
                    (knot, *polygon[i + 1 : j + 1]),
                    (*polygon[: i + 1], knot, *polygon[j + 1 :]),
                )
                return untangled(tuple(dict.fromkeys(max(loops, key=area))))
    return polygon


class Pencil:
    """What is to be drawn, and the points of it so far."""

    def __init__(self) -> None:
        self.tool = TOOLS[0]
        self.terrain: Terrain = "rough"
        self.look = LOOKS["rough"][0]
        self.low = False
        self.named = False  # whether it is an objective, and not a road or hill that only shows
        self.name = ""
        self.road_width: float = ROAD_WIDTH
        self.side = 0  # for a set-up zone
        self.points: list[Point] = []

    def choose(self, terrain: Terrain, look: str, named: bool = False) -> None:
        self.terrain, self.look, self.low = terrain, look, look == "water"
        self.named = terrain == "objective" and (named or look not in OPEN_LOOKS)
        self.take_up(TOOLS[0] if self.tool == "Rub out" else self.tool)

    @property
    def sample(self) -> Shape:
        """A piece of the kind that it draws."""
        return Shape(self.terrain, (), self.look, "place" if self.named else "", self.low)

    @property
    def draws_road(self) -> bool:
        """Whether the stroke is a road's middle, and no outline."""
        return self.look == "road" and self.tool == "Outline"

    def take_up(self, tool: str) -> None:
        self.tool, self.points = tool, []

    def tap(self, at: Point) -> bool:
        """Add a corner, and say whether that ends the piece: a box's second, or one met again."""
        if self.points and distance(at, self.points[-1]) <= _SAME_SPOT:
            return True
        closes = len(self.points) > 2 and distance(at, self.points[0]) <= _SAME_SPOT
        self.points.append(self.points[0] if closes else at)
        return closes or (self.tool == "Box" and len(self.points) == 2)

    def trace(self, at: Point) -> None:
        if self.tool == "Box":
            self.points[1:] = [at]
        elif not self.points or at != self.points[-1]:
            self.points.append(at)

    def line(self, aim: Point | None = None) -> Path:
        """What has been drawn, carried on to the aim."""
        points = (*self.points, aim) if aim and self.points else tuple(self.points)
        if self.tool != "Box" or len(points) < 2:
            return points
        (left, top), (right, bottom) = points[0], points[-1]
        return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)

    def finish(self, board: Board) -> Shape:
        """The piece, after which the pencil starts afresh."""
        line, self.points = self.line(), []
        points = simplified(line) if line else ()
        if self.terrain == "obstacle":
            if len(points) > 3 and distance(points[0], points[-1]) <= _SAME_SPOT:
                points = (*points[:-1], points[0])
            if sum(distance(a, b) for a, b in pairwise(points)) <= _SAME_SPOT:
                raise BadInput("That is too short to trip over. Drag, or tap two ends.")
            return Shape(self.terrain, points, self.look)
        if self.draws_road:
            if sum(distance(a, b) for a, b in pairwise(points)) <= _SAME_SPOT:
                raise BadInput("That road goes nowhere. Drag along it, or tap two ends.")
            return Shape(self.terrain, self.road(points, board), self.look, self._take_name(board))
        points = untangled(tuple(dict.fromkeys(points)))
        if area(points) < _LEAST_AREA:
            raise BadInput("That encloses nothing. Drag round it, or tap three corners.")
        low = self.low and self.terrain == "impassable"
        return Shape(self.terrain, points, self.look, self._take_name(board), low)

    def road(self, line: Path, board: Board) -> Path:
        """The outline of a road along a line. An end near the board's edge runs on over it."""
        line = tuple(at for n, at in enumerate(line) if not n or at != line[n - 1])
        for _ in ("one end", "the other") if len(line) > 1 else ():
            (x, y), line = line[0], line[::-1]
            if min(x, y, board.width - x, board.height - y) <= _NEAR_EDGE:
                line += (offset(line[-1], heading(line[-2], line[-1]), self.road_width),)
        outline = road_along(line, self.road_width)
        return tuple(dict.fromkeys((round(x), round(y)) for x, y in outline))

    def _take_name(self, board: Board) -> str:
        if not self.named:
            return ""
        name, self.name = " ".join(self.name.split()), ""
        return name or next(f"place {n}" for n in count(1) if not board.place(f"place {n}"))
