"""What is worked out once for a whole board, before any tile is painted."""

import numpy as np

from game.art.board.grid import seed_of
from game.art.board.house import doorstep
from game.art.board.region import Box, Lines, Region
from game.art.sculpt import Array, vec
from game.core.board import Board, Path, Terrain

ROAD_LENGTH = 1800


class Plan:
    def __init__(self, board: Board) -> None:
        self._size = board.width, board.height
        self._shapes = [shape for shape in board.shapes if shape.look != "none" and shape.points]
        self._regions: dict[tuple[Terrain, str], Region] = {}
        self.seed = seed_of([shape.points for shape in self._shapes])
        self.fords = self.region("rough", "ford")
        self.bridges = self.region("objective", "bridge")
        water = self.region("impassable", "water")
        # A map leaves a gap in the river for a bridge, but the water must run on beneath it.
        spans = [p for deck in self.bridges.parts if _touches(deck, water) for p in deck.paths]
        self.water = Region([*water.paths, *spans], self._size)
        self.wet = Region([*self.water.paths, *self.fords.paths], self._size)
        # A board that has roads of its own gets no others.
        tracks = [] if self.region("objective", "road").paths else self._roads()
        self.roads = Lines(tracks, self._size)
        self.yards = Lines(self._yards(), self._size)

    def region(self, terrain: Terrain, look: str) -> Region:
        """All the terrain of one class and look."""
        if (terrain, look) not in self._regions:
            paths = [s.points for s in self._shapes if (s.terrain, s.look) == (terrain, look)]
            kind = Lines if terrain == "obstacle" else Region
            self._regions[terrain, look] = kind(paths, self._size)
        return self._regions[terrain, look]

    def way_over(self, crossing: Region) -> Box:
        """A bridge's or ford's box, with its axis from bank to bank."""

        def wet_ends(box: Box) -> int:
            ends = box.at(vec(-1, 1) * (box.half_length + 15))
            return int(self.wet.holds(ends[:, 0], ends[:, 1]).sum())

        return min((crossing.box, crossing.box.turned()), key=wet_ends)

    def _roads(self) -> list[Path]:
        """A cart track winds away from each end of a crossing."""
        random = np.random.default_rng(self.seed)
        roads = []
        gone = np.linspace(0, ROAD_LENGTH, 40)
        for crossing in (*self.fords.parts, *self.bridges.parts):
            way = self.way_over(crossing)
            for end in (-1, 1):
                bend = random.uniform(45, 85) * end * (1 - np.cos(gone / random.uniform(120, 170)))
                roads.append(_path(way.at(end * gone, bend)))
        return roads

    def _yards(self) -> list[Path]:
        """Feet wear the ground bare before a door."""
        doors = map(doorstep, self.region("impassable", "house").parts)
        pacing = vec((-60, 0), (60, 0), (30, 50), (-30, 45), (-45, 110))
        return [_path(door + pacing) for door in doors if door is not None]


def _path(points: Array) -> Path:
    return tuple((round(x), round(y)) for x, y in points.tolist())


def _touches(one: Region, other: Region) -> bool:
    x, y = np.concatenate([one.points, one.edges.mean(1)]).T
    return bool((other.depth(x, y) > -10).any())
