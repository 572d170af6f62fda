"""Work on a battle that is too long for a frame, and so goes to another process."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from game.core.battle import AnyBattle
from game.core.board import INCH, Board, first_copy

T = TypeVar("T")

# Up to these, a route or a reach is found in well under a tenth of a second.
_MOST_AREA = 18 * 12 * INCH * INCH
_MOST_CORNERS = 160
_MOST_FIGURES = 24


def is_large(battle: AnyBattle) -> bool:
    """Whether finding a way across this battle may take longer than a frame."""
    board = battle.setup.board
    return (
        board.width * board.height > _MOST_AREA
        or len(battle.figures) > _MOST_FIGURES
        or sum(len(shape.points) for shape in board.shapes) > _MOST_CORNERS
    )


def for_a_worker(
    function: Callable[..., object], battle: AnyBattle, *args: object
) -> tuple[Any, ...]:
    """What to give `Jobs.start` to have `function(battle, *args)` called."""
    bare = replace(battle.setup.board, tile_art=b"")  # the art is large, and no rule reads it
    return _call, function, _on(bare, battle), *args


def _call(function: Callable[..., T], battle: AnyBattle, *args: object) -> T:
    return function(_on(first_copy(battle.setup.board), battle), *args)


def _on(board: Board, battle: AnyBattle) -> AnyBattle:
    return replace(battle, setup=replace(battle.setup, board=board))
