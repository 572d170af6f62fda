"""How far apart the sides meet: their set-up zones slide along one axis (L6)."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from game.core.board import INCH
from game.core.deployment import line_up
from game.core.errors import BadInput
from game.core.geometry import bounds
from game.core.ground import ground_of
from game.rules.bx.marks import BxBattle, BxFigure

_NOTCH = INCH // 2  # between the distances that are tried


def _free(battle: BxBattle, side: int) -> list[BxFigure]:
    """Those whom the scenario does not place."""
    return [figure for figure in battle.fighters(side) if not battle.recruit(figure).at]


def starts_indoors(battle: BxBattle, side: int) -> bool:
    return all(battle.ground.indoors(figure.at) for figure in battle.fighters(side))


def _extent(battle: BxBattle, side: int) -> tuple[int, ...]:
    """The bounds of a side's zone, or of its figures if only the enemy's are free to move."""
    if _free(battle, side) or not _free(battle, 1 - side) or not battle.fighters(side):
        return bounds(battle.setup.board.zone(side))
    corners = (
        (figure.at[0] + reach, figure.at[1] + reach)
        for figure in battle.fighters(side)
        for reach in (-figure.radius, figure.radius)
    )
    return bounds(tuple(corners))


class Approach:
    """The two sides as the map lines them up. Nobody indoors, or placed, is moved."""

    def __init__(self, battle: BxBattle) -> None:
        self._battle, board = battle, battle.setup.board
        boxes = [_extent(battle, side) for side in (0, 1)]
        # The side that is nearer the top or left is `low`.
        self._apart, self._axis, self._low = max(
            (boxes[1 - side][axis] - boxes[side][axis + 2], axis, side)
            for axis in (0, 1)
            for side in (0, 1)
        )
        axis, low = self._axis, self._low
        behind = {
            low: boxes[low][axis],
            1 - low: (board.width, board.height)[axis] - boxes[1 - low][axis + 2],
        }
        free = [side for side in (0, 1) if _free(battle, side)] or [0, 1]
        # How far back each side that moves could go, the one with least room first.
        self._room = sorted(
            (max(0, behind[side]), side) for side in free if not starts_indoors(battle, side)
        )

    def furthest(self) -> tuple[BxBattle, int]:
        """As far apart as the map allows, and that distance."""
        return self.at_most(self._apart + sum(room for room, _ in self._room))

    def at_most(self, wanted: int) -> tuple[BxBattle, int]:
        """That far apart, or as near to it as board and terrain allow, and the distance."""
        for apart in self._distances(wanted):
            with suppress(BadInput):
                moved = line_up(self._with_zones(apart))
                if not any(self._cut_off(moved, side) for side in (0, 1)):
                    return moved, apart
        return self._battle, self._apart

    def _distances(self, wanted: int) -> Iterator[int]:
        """In order of preference: further than was wanted is the last resort."""
        if self._room:
            most = min(wanted, self._apart + sum(room for room, _ in self._room))
            least = self._apart if most >= self._apart else 0
            yield from range(most, least, -_NOTCH)
            yield from range(most + _NOTCH, self._apart, _NOTCH)

    def _with_zones(self, apart: int) -> BxBattle:
        """The sides share the change evenly, until one of them has its back to the edge."""
        battle, left = self._battle, apart - self._apart
        for done, (room, side) in enumerate(self._room):
            back = min(room, left // (len(self._room) - done))
            left -= back
            shift = -back if side == self._low else back
            battle = battle.marked(f"zone-{'xy'[self._axis]}-{side}", shift)
        return battle

    def _cut_off(self, moved: BxBattle, side: int) -> bool:
        """Whether the whole side has been carried over impassable ground, such as a river."""
        board = moved.setup.board
        ground = ground_of(replace(board, shapes=board.of("impassable")))
        ways = [(f.at, moved.figures[f.id].at, f.radius) for f in _free(self._battle, side)]
        return bool(ways) and all(ground.barrier(*way) for way in ways)
