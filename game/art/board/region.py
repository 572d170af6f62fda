"""The ground that some shapes cover, measured from its true edge."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from game.art.board.grid import Bounds, seed_of
from game.art.sculpt import Array, unit, vec
from game.core.board import OBSTACLE_THICKNESS, Path

REACH = 200  # nothing painted depends on an edge further off than this
_MOST_TIERS = 4
_PROBE_GAP = 3  # how finely an edge is searched for stretches that another polygon hides


@dataclass(frozen=True)
class Box:
    """A rectangle at any angle. `axis` is the unit vector along its length."""

    centre: Array
    axis: Array
    half_length: float
    half_width: float

    @property
    def across(self) -> Array:
        return vec(-self.axis[1], self.axis[0])

    def turned(self) -> "Box":
        """The same rectangle, with its width taken as its length."""
        return Box(self.centre, self.across, self.half_width, self.half_length)

    def local(self, x: Array, y: Array) -> tuple[Array, Array]:
        """How far points lie along it and across it, from the centre."""
        x, y = x - self.centre[0], y - self.centre[1]
        return x * self.axis[0] + y * self.axis[1], y * self.axis[0] - x * self.axis[1]

    def at(self, along: Array | float, across: Array | float = 0) -> Array:
        """The points on the board at those places."""
        u, v = np.asarray(along)[..., None], np.asarray(across)[..., None]
        points: Array = self.centre + u * self.axis + v * self.across
        return points


class Region:
    """Polygons taken as one. Where they adjoin, or meet the board's edge, there is no edge."""

    def __init__(self, paths: Sequence[Path], size: tuple[int, int]) -> None:
        self.paths, self.size = paths, size
        self.seed = seed_of(paths)
        self._packings: dict[tuple[float, float, float], Array] = {}
        self._polygons = [np.array(path, np.float32) for path in paths]
        self._corners = np.array([[*p.min(0), *p.max(0)] for p in self._polygons]).reshape(-1, 4)

    def bounds(self, margin: float = 0) -> Bounds:
        left, top = (self._corners[:, :2].min(0) - margin).tolist()
        right, bottom = (self._corners[:, 2:].max(0) + margin).tolist()
        return left, top, right, bottom

    def near(self, x: Array, y: Array, reach: float) -> bool:
        """Whether any of it may be within reach of these points."""
        return len(_near(self._corners, x, y, reach)) > 0

    def depth(self, x: Array, y: Array, reach: float = REACH) -> Array:
        """How far inside the edge each point is, up to `reach`. Outside is negative."""
        distance = self.nearest_edge(x, y, reach)[0]
        return np.where(self.holds(x, y), distance, -distance)

    def holds(self, x: Array, y: Array) -> Array:
        """Whether each point is inside. Terrain at the board's edge runs on beyond it."""
        x, y = self._on_board(x, y)
        held = np.zeros(np.broadcast_shapes(x.shape, y.shape), bool)
        for index in _near(self._corners, x, y, 0):
            held |= _encloses(self._polygons[index], x, y)
        return held

    def nearest_edge(self, x: Array, y: Array, reach: float = REACH) -> tuple[Array, Array]:
        """The distance to the nearest edge, and the place along that edge."""
        nearest = np.full(np.broadcast_shapes(x.shape, y.shape), reach**2, np.float32)
        place = np.zeros_like(nearest)
        corners = np.concatenate([self.edges.min(1), self.edges.max(1)], 1)
        for start, end in self.edges[_near(corners, x, y, reach)]:
            length, (dx, dy) = math.dist(start, end), unit(end - start)
            along = (x - start[0]) * dx + (y - start[1]) * dy
            aside = (y - start[1]) * dx - (x - start[0]) * dy
            squared = (along - np.clip(along, 0, length)) ** 2 + aside**2
            np.copyto(place, along, where=squared < nearest)
            np.minimum(nearest, squared, out=nearest)
        return np.sqrt(nearest), place

    @cached_property
    def edges(self) -> Array:
        """The outline, as pairs of points."""
        edges = []
        for polygon in self._polygons:
            for start, end, points, aside in _probes(polygon):
                bare = self.holds(*(points + aside).T) != self.holds(*(points - aside).T)
                changes = np.flatnonzero(np.diff(bare, prepend=False, append=False))
                edges += list(start + (end - start) * (changes / len(bare)).reshape(-1, 2, 1))
        return np.array(edges, np.float32).reshape(-1, 2, 2)

    @cached_property
    def parts(self) -> list["Region"]:
        """One region for each group of polygons that touch: one house, one ship."""
        group = np.arange(len(self.paths))
        for index, polygon in enumerate(self._polygons):
            around = [p + way * aside for _, _, p, aside in _probes(polygon) for way in (-1, 1)]
            x, y = np.concatenate([polygon[:1] + 0.5, *around]).T
            for other in _near(self._corners, x, y, 0):
                if _encloses(self._polygons[other], x, y).any():
                    group[group == group[other]] = group[index]
        members = (np.flatnonzero(group == number).tolist() for number in np.unique(group))
        return [Region([self.paths[i] for i in indices], self.size) for indices in members]

    @cached_property
    def tiers(self) -> list["Region"]:
        """The polygons that lie within no other, then those within one, and so on."""
        levels = [
            sum(
                bool(_encloses(self._polygons[other], *polygon.T).all())
                for other in _near(self._corners, polygon[:, 0], polygon[:, 1], 0)
                if other != index
            )
            for index, polygon in enumerate(self._polygons)
        ]
        tiers = np.minimum(levels, _MOST_TIERS - 1)
        members = (np.flatnonzero(tiers == tier).tolist() for tier in np.unique(tiers))
        return [Region([self.paths[i] for i in indices], self.size) for indices in members]

    @cached_property
    def points(self) -> Array:
        return np.concatenate(self._polygons)

    @cached_property
    def box(self) -> Box:
        """The smallest rectangle around it that lies along one of its edges."""
        axes = [unit(end - start) for start, end in self.edges] or [vec(1, 0)]
        box = min(map(self.box_along, axes), key=lambda box: box.half_length * box.half_width)
        return box if box.half_length >= box.half_width else box.turned()

    def box_along(self, axis: Array) -> Box:
        axes = np.array([axis, (-axis[1], axis[0])], np.float32)
        turned = self.points @ axes.T
        low, high = turned.min(0), turned.max(0)
        half_length, half_width = np.maximum((high - low) / 2, 1).tolist()
        return Box((low + high) / 2 @ axes, axis, half_length, half_width)

    @cached_property
    def fullness(self) -> float:
        """The share that it fills of as much of its box as is on the board."""
        u, v = np.mgrid[-0.97:0.97:24j, -0.97:0.97:24j].reshape(2, -1)
        points = self.box.at(u * self.box.half_length, v * self.box.half_width)
        points = points[((points > 0) & (points < self.size)).all(1)]
        return float(self.holds(*points.T).mean()) if len(points) else 1

    def packed(self, smallest: float, largest: float, overlap: float) -> Array:
        """Circles that fill it, the largest first, as rows of x, y and radius."""
        if (sizes := (smallest, largest, overlap)) not in self._packings:
            self._packings[sizes] = self._pack(*sizes)
        return self._packings[sizes]

    def _pack(self, smallest: float, largest: float, overlap: float) -> Array:
        left, top, right, bottom = self.bounds()
        right, bottom = min(right, self.size[0]), min(bottom, self.size[1])
        random, gap = np.random.default_rng(self.seed), smallest * 0.7
        y, x = np.mgrid[max(0, top) : bottom : gap, max(0, left) : right : gap].reshape(2, -1)
        x, y = (axis + random.uniform(0, gap, len(axis)) for axis in (x, y))
        room = np.minimum(self.depth(x, y, largest) + 2, largest * random.uniform(0.5, 1, len(x)))
        circles = []
        while (free := room >= smallest).any():
            x, y, room = x[free], y[free], room[free]
            best = room.argmax()
            circles.append((x[best], y[best], room[best]))
            clear = np.hypot(x - x[best], y - y[best]) - room[best] * (1 - overlap)
            room = np.minimum(room, clear / (1 - overlap))
        return np.array(circles).reshape(-1, 3)

    def inset(self, depth: float, gap: float) -> Array:
        """Points about `gap` apart that follow the edge, this far inside it."""
        kept: list[Array] = []
        for start, end in self.edges:
            dx, dy = unit(end - start)
            along = np.linspace(start, end, 2 + int(math.dist(start, end) / 2))
            points = np.concatenate([along + vec(-dy, dx) * way * depth for way in (-1, 1)])
            for point in points[self.depth(points[:, 0], points[:, 1]) > depth - 1]:
                if all(math.dist(point, other) >= gap for other in kept[-3:] + kept[:1]):
                    kept.append(point)
        return np.array(kept).reshape(-1, 2)

    def _on_board(self, x: Array, y: Array) -> tuple[Array, Array]:
        return np.clip(x, 1.1, self.size[0] - 1.1), np.clip(y, 1.1, self.size[1] - 1.1)


class Lines(Region):
    """Obstacles: lines as thick as the rules make them."""

    def depth(self, x: Array, y: Array, reach: float = REACH) -> Array:
        depth: Array = OBSTACLE_THICKNESS / 2 - self.nearest_edge(x, y, reach)[0]
        return depth

    @cached_property
    def edges(self) -> Array:
        legs = [leg for path in self.paths for leg in pairwise(path) if leg[0] != leg[1]]
        return np.array(legs, np.float32).reshape(-1, 2, 2)

    def walks(self, gap: float) -> Iterator[tuple[Array, Array]]:
        """For each line, even steps of about `gap` from end to end, and the heading at each."""
        for line in self._polygons:
            gone = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
            steps = np.linspace(0, gone[-1], max(2, round(gone[-1] / gap) + 1))
            points = np.stack([np.interp(steps, gone, axis) for axis in line.T], -1)
            yield points, unit(np.gradient(points, axis=0) + 1e-6)


def _near(corners: Array, x: Array, y: Array, reach: float) -> Array:
    """Which of some bounds come within reach of the points' own."""
    if not x.size:
        return np.zeros(0, int)
    low, high = (x.min() - reach, y.min() - reach), (x.max() + reach, y.max() + reach)
    return np.flatnonzero(((corners[:, :2] <= high) & (corners[:, 2:] >= low)).all(1))


def _encloses(polygon: Array, x: Array, y: Array) -> Array:
    inside = np.zeros(np.broadcast_shapes(x.shape, y.shape), bool)
    corners = polygon.tolist()
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        if y0 != y1:
            crossing = np.where((y0 > y) != (y1 > y), x0 + (y - y0) * (x1 - x0) / (y1 - y0), -1e9)
            inside ^= x < crossing
    return inside


def _probes(polygon: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
    """Each side's ends, points along it, and a short step off it."""
    for start, end in zip(polygon, np.roll(polygon, -1, 0), strict=True):
        if count := math.ceil(math.dist(start, end) / _PROBE_GAP):
            dx, dy = unit(end - start)
            shares = (np.arange(count, dtype=np.float32)[:, None] + 0.5) / count
            yield start, end, start + (end - start) * shares, vec(-dy, dx) * 1.05
