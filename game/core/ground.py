"""What a board's terrain does to bases, moves and sight (T2, T5, T6, T7, T9)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from game.core.board import OBSTACLE_THICKNESS, Board, Point, Shape
from game.core.geometry import Vector, bounds, comes_within, crossing, distance, edges, inside

HALF_OBSTACLE = OBSTACLE_THICKNESS / 2
_MARGIN = (OBSTACLE_THICKNESS + 1) // 2  # the same rounded up, as whole numbers compare quicker
_RUN = 6  # edges to a bounding box
_FEW = 24  # so many boxes are quicker to scan than to look up
_SQUARE = 300

Edge = tuple[Point, Point]
_Boxed = tuple[int, int, int, int, Shape, tuple[Edge, ...]]  # left, top, right, bottom first


def outline(shape: Shape) -> tuple[Edge, ...]:
    """A shape's edges: an obstacle is a line, and anything else is closed."""
    lines = pairwise(shape.points) if shape.terrain == "obstacle" else edges(shape.points)
    return tuple((a, b) for a, b in lines if a != b)


def _runs(shapes: tuple[Shape, ...]) -> list[_Boxed]:
    runs = []
    for shape in shapes:
        lines = outline(shape)
        for start in range(0, len(lines), _RUN):
            run = lines[start : start + _RUN]
            runs.append((*bounds([p for edge in run for p in edge]), shape, run))
    return runs


def _areas(shapes: tuple[Shape, ...]) -> list[_Boxed]:
    return [(*bounds(shape.points), shape, outline(shape)) for shape in shapes]


class _Index:
    """Bounding boxes, found by place. They always come in their first order."""

    def __init__(self, boxes: list[_Boxed]) -> None:
        self._boxes, self._many = boxes, len(boxes) > _FEW
        self._in_squares = lru_cache(maxsize=4096)(self._find_in_squares)

    def near(self, a: Vector, b: Vector, margin: float) -> list[_Boxed]:
        if not (boxes := self._boxes):
            return boxes
        (ax, ay), (bx, by) = a, b
        left, right = (ax - margin, bx + margin) if ax < bx else (bx - margin, ax + margin)
        top, bottom = (ay - margin, by + margin) if ay < by else (by - margin, ay + margin)
        if self._many:
            size = _SQUARE
            boxes = self._in_squares(left // size, top // size, right // size, bottom // size)
        found = []
        for box in boxes:
            if box[1] <= bottom and box[3] >= top and box[0] <= right and box[2] >= left:
                found.append(box)
        return found

    def _find_in_squares(
        self, west: float, north: float, east: float, south: float
    ) -> list[_Boxed]:
        left, top, right, bottom = (n * _SQUARE for n in (west, north, east + 1, south + 1))
        boxes = self._boxes
        return [
            x for x in boxes if x[0] <= right and x[2] >= left and x[1] <= bottom and x[3] >= top
        ]

    def area_at(self, p: Vector) -> Shape | None:
        return _area_at(self.near(p, p, 0) if self._many else self._boxes, p)


def _area_at(areas: list[_Boxed], p: Vector) -> Shape | None:
    x, y = p
    for left, top, right, bottom, shape, _ in areas:
        if left <= x <= right and top <= y <= bottom and inside(p, shape.points):
            return shape
    return None


class Ground:
    """A board, indexed for the questions that the rules ask of it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        impassable = board.of("impassable")
        obstacles = _runs(board.of("obstacle"))
        self._obstacles = _Index(obstacles)
        self._barriers = _Index(obstacles + _runs(impassable))
        self._sight_blockers = _Index(_runs(tuple(s for s in impassable if not s.low)))
        self._impassable = _Index(_areas(impassable))
        self._rough = _Index(_areas(board.of("rough")))
        self._indoors = _Index(_areas(board.of("indoors")))
        # A move is proposed, checked and made, and each of those prices the same legs.
        self.rough_length = lru_cache(maxsize=2048)(self._rough_length)

    def on_board(self, p: Point, radius: int) -> bool:
        board = self.board
        return radius <= p[0] <= board.width - radius and radius <= p[1] <= board.height - radius

    def barrier(self, a: Point, b: Point, radius: int) -> Shape | None:
        """The obstacle or impassable edge that a base would strike, sliding from a to b."""
        if not (near := self._barriers.near(a, b, radius + _MARGIN)):
            return None
        ax, ay = a
        dx, dy = b[0] - ax, b[1] - ay
        length = distance(a, b)
        left, right = (ax, b[0]) if dx > 0 else (b[0], ax)
        top, bottom = (ay, b[1]) if dy > 0 else (b[1], ay)
        for _, _, _, _, shape, run in near:
            reach = radius + HALF_OBSTACLE if shape.terrain == "obstacle" else radius
            clear = reach * length
            west, north, east, south = left - reach, top - reach, right + reach, bottom + reach
            for c, d in run:
                (cx, cy), (ex, ey) = c, d
                if (cx < west and ex < west) or (cx > east and ex > east):
                    continue
                if (cy < north and ey < north) or (cy > south and ey > south):
                    continue
                side_c = (cx - ax) * dy - (cy - ay) * dx
                side_d = (ex - ax) * dy - (ey - ay) * dx
                if (side_c > clear and side_d > clear) or (side_c < -clear and side_d < -clear):
                    continue
                if (
                    crossing(a, b, c, d) is not None
                    or comes_within(b, c, d, reach)
                    or comes_within(c, a, b, reach)
                    or comes_within(d, a, b, reach)
                    or comes_within(a, c, d, reach)
                ):
                    return shape
        return None

    def in_the_way(self, p: Point, radius: int) -> Shape | None:
        """The terrain that a base set down here would overlap."""
        return self.barrier(p, p, radius) or self._impassable.area_at(p)

    def fits(self, p: Point, radius: int) -> bool:
        return self.on_board(p, radius) and self.in_the_way(p, radius) is None

    def barriers_near(self, p: Point, reach: int) -> bool:
        """A quick look: False only if no obstacle or impassable edge is within reach."""
        return bool(self._barriers.near(p, p, reach + HALF_OBSTACLE))

    def rough_near(self, p: Point, reach: int) -> bool:
        """A quick look: False only if no rough ground is within reach."""
        return bool(self._rough.near(p, p, reach))

    def rough_at(self, p: Vector) -> Shape | None:
        return self._rough.area_at(p)

    def indoors(self, p: Point) -> bool:
        return self._indoors.area_at(p) is not None

    def _rough_length(self, a: Point, b: Point) -> float:
        """How much of the line a-b lies in rough ground, however the patches overlap."""
        patches = self._rough.near(a, b, 0)
        if not patches:
            return 0.0
        cuts, dx, dy = [0.0, 1.0], b[0] - a[0], b[1] - a[1]
        line = a[0] * dy - a[1] * dx
        for _, _, _, _, _, lines in patches:
            x, y = lines[0][0] if lines else a
            after = x * dy - y * dx - line
            for c, d in lines:  # only an edge with an end on each side can be crossed
                before, after = after, d[0] * dy - d[1] * dx - line
                if before * after <= 0 and (at := crossing(a, b, c, d)) is not None:
                    cuts.append(at)
        cuts.sort()
        share = 0.0
        for start, end in pairwise(cuts):
            half = (start + end) / 2
            if _area_at(patches, (a[0] + (b[0] - a[0]) * half, a[1] + (b[1] - a[1]) * half)):
                share += end - start
        return share * distance(a, b)

    def screen(self, a: Point, b: Point) -> Shape | None:
        """What blocks sight between two points."""
        (ax, ay), dx, dy = a, b[0] - a[0], b[1] - a[1]
        for left, top, right, bottom, shape, run in self._sight_blockers.near(a, b, 0):
            aside = (left + right - 2 * ax) * dy - (top + bottom - 2 * ay) * dx
            if abs(aside) > (right - left) * abs(dy) + (bottom - top) * abs(dx):
                continue  # the line passes its box by
            if any(crossing(a, b, c, d) is not None for c, d in run):
                return shape
        return None

    def obstacles_between(self, a: Vector, b: Vector) -> Iterator[tuple[Shape, Edge]]:
        for _, _, _, _, shape, run in self._obstacles.near(a, b, 0):
            for edge in run:
                if crossing(a, b, *edge) is not None:
                    yield shape, edge

    def obstacles_within(self, p: Point, reach: float) -> Iterator[tuple[Shape, Edge]]:
        for _, _, _, _, shape, run in self._obstacles.near(p, p, reach):
            for edge in run:
                if comes_within(p, *edge, reach):
                    yield shape, edge


@lru_cache(maxsize=16)
def ground_of(board: Board) -> Ground:
    return Ground(board)
