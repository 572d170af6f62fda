"""A board of a named kind, from a seed."""

from functools import cache

from msgspec.structs import replace

from game.core.board import Board, Shape
from game.core.errors import BadInput, unknown
from game.core.geometry import COMPASS, offset
from game.core.ground import ground_of
from game.generate.chance import Chance
from game.generate.data import table
from game.generate.places import RECIPES
from game.generate.sketch import SIZE, Sketch

PLACES = tuple(RECIPES)
_SNOWY = 0.12  # the share of boards, outside the Land of Ice
_CAIRN, _ROOM_FOR_A_CAIRN = 20, 45


@cache
def _names() -> dict[str, list[str]]:
    return table("place-names", dict[str, list[str]])


def make_board(place: str, seed: int, rules: str = "erik") -> Board:
    """A board with no set-up zones yet: its goal lays those."""
    if place not in RECIPES:
        raise BadInput(unknown("place", place, PLACES))
    chance = Chance("board", place, seed)
    sketch = Sketch(chance, snow=chance.happens(_SNOWY) or rules == "ice")
    RECIPES[place](sketch)
    shapes = sketch.shapes
    if chance.happens():
        shapes = [replace(s, points=tuple((SIZE - x, y) for x, y in s.points)) for s in shapes]
    name = chance.pick(_names()["owners"]) + chance.pick(_names()[place])
    return Board(SIZE, SIZE, tuple(shapes), sketch.look, name)


def prize_of(board: Board) -> str:
    """The name of the place that is held or looted, if there is one."""
    return next((shape.name for shape in board.of("objective") if shape.name), "")


def enlarged(board: Board, scale: float) -> Board:
    shapes = tuple(
        replace(it, points=tuple((round(x * scale), round(y * scale)) for x, y in it.points))
        for it in board.shapes
    )
    width, height = round(board.width * scale), round(board.height * scale)
    return replace(board, width=width, height=height, shapes=shapes)


def with_cairn(board: Board, name: str) -> Board:
    """The board with a dead man's cairn on a flank, if there is room for one."""
    chance = Chance("cairn", name, len(board.shapes))
    taken = (replace(it, terrain="impassable") for it in board.of("rough"))
    ground = ground_of(replace(board, shapes=(*board.shapes, *taken)))
    for _ in range(200):
        x = chance.whole(0, board.width // 4)
        at = chance.pick((x, board.width - x)), chance.whole(0, board.height)
        if ground.fits(at, _ROOM_FOR_A_CAIRN):
            outline = tuple(offset(at, way, _CAIRN) for way in COMPASS[::2])
            cairn = Shape("impassable", outline, "rock", f"{name}'s cairn", low=True)
            return replace(board, shapes=(*board.shapes, cairn))
    return board
