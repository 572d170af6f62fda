"""Does what a coming close-up's first frame would have to, a little in each calm frame."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from time import perf_counter

from pygame import Rect

from game.scene.close_up.backdrop_cache import BackdropCache
from game.scene.close_up.figure import pieces_in, placed_pieces
from game.scene.close_up.pieces import LARGE, SMALL, Pieces, View, size_for
from game.scene.close_up.script import Script
from game.scene.drawing.memo import Memo

Views = Sequence[tuple[Rect, View]]  # each with the rectangle that its scenery fills

_SECONDS = 0.0005  # of a frame, after which no further step is begun
_CALM = 40_000  # the most pixels of pieces that are turned in a frame with time to spare


class WorkAhead:
    def __init__(self, pieces: Pieces, backdrops: BackdropCache) -> None:
        self._pieces, self._backdrops = pieces, backdrops
        self._steps: Memo[Iterator[None]] = Memo()
        self._pixels_turned = 0

    def advance(self, script: Script, large: bool, views: Callable[[], Views]) -> None:
        """Call once a frame. `views` are those in which the script is likely to be shown."""
        pieces, until = self._pieces, perf_counter() + _SECONDS
        steps = self._steps.get(
            script, lambda: _steps(pieces, self._backdrops, script, large, views())
        )
        if pieces.pixels_turned - self._pixels_turned <= _CALM:
            for _ in steps:
                if perf_counter() > until:
                    break
        self._pixels_turned = pieces.pixels_turned


def _steps(
    pieces: Pieces, backdrops: BackdropCache, script: Script, large: bool, views: Views
) -> Iterator[None]:
    """Not a method: that would make a cycle, and keep a finished battle's pictures in memory."""
    sizes = (SMALL, LARGE) if large else (SMALL,)
    for named, size in product(dict.fromkeys(pieces_in(script)), sizes):
        pieces.read_ahead(named, size)
        yield
    for scenery, view in views:
        yield from backdrops.painting(script, scenery, view)
        for actor in script.actors.values():
            for piece in placed_pieces(actor.outfit(0), joints := actor.joints(0)):
                yield
                if pieces.is_baked(piece.named, size_for(view.scale)):
                    piece.draw(pieces, view, joints.facing)
