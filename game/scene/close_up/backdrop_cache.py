"""Keeps the backdrops of the close-up that is showing and of the next one."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from game.art.studio import Studio
from game.scene.close_up import backdrop
from game.scene.close_up.pieces import View
from game.scene.close_up.script import Script

_MOST_KEPT = 4  # two close-ups, each small and large
_MOST_OF_A_SIZE = 2


class _Painted(NamedTuple):
    key: object
    picture: Surface
    rough_at: int | None  # the studio's revision, if its ground was a stand-in


class BackdropCache:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._place_of = lru_cache(maxsize=2)(backdrop.place_of)
        self._painted: list[_Painted] = []  # the one used last comes first

    def get(self, script: Script, rect: Rect, view: View) -> Surface:
        """To fill a rectangle of the view's surface."""
        for _ in self.painting(script, rect, view):
            pass
        return self._painted[0].picture

    def painting(self, script: Script, rect: Rect, view: View) -> Iterator[None]:
        """Paints it if need be, in two steps that may be taken in different frames."""
        studio, place, size = self._studio, self._place_of(script), rect.size
        view = view._replace(origin=view.origin - rect.topleft)
        key = place, size, view.origin, view.scale
        painted = next((each for each in self._painted if each.key == key), None)
        if not painted or painted.rough_at not in (None, studio.revision):
            before = studio.stand_ins
            small = backdrop.paint_small(studio, place, size, view)
            rough_at = studio.revision if studio.stand_ins != before else None
            yield
            painted = _Painted(key, backdrop.enlarge(small, place, size, view), rough_at)
        latest = [painted, *(each for each in self._painted if each.key != key)][:_MOST_KEPT]
        surplus = [each for each in latest if each.picture.size == size][_MOST_OF_A_SIZE:]
        self._painted = [each for each in latest if each not in surplus]
