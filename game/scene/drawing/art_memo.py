"""Remembers something painted, for as long as no better art has come for it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from game.art.studio import Studio
from game.scene.drawing.memo import Memo

T = TypeVar("T")


class ArtMemo(Generic[T]):
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._memo: Memo[T] = Memo()
        self._rough_at: int | None = None  # the studio's revision, if a stand-in was used

    def get(self, key: object, paint: Callable[[], T]) -> T:
        """Paint again if the key has changed, or if art has arrived to replace a stand-in."""
        studio, before = self._studio, self._studio.stand_ins
        if self._rough_at not in (None, studio.revision):
            self._memo, self._rough_at = Memo(), None
        painted = self._memo.get(key, paint)
        if studio.stand_ins != before:
            self._rough_at = studio.revision
        return painted
