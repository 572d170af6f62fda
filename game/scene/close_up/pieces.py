"""Baked pieces of jointed figures, turned and sized as a picture needs them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Surface, Vector2

from game.art.figures.miniature import UNITS_PER_INCH
from game.art.piece_names import piece_request
from game.art.requests import SIZES, STRETCH, Request
from game.art.sprite import Sprite, SpriteCache
from game.art.studio import Studio
from game.core.model import Model

Part = Literal["whole", "butt", "tip"]
Named = tuple[str, Model]

SMALL, LARGE = SIZES["piece"]
_WHOLE = {"bound-shin": "shin", "stump": "forearm"}
_TURN = 2  # degrees between the angles that are kept, which no eye can tell apart
_SNAPS_AT = 0.38  # of the way from a weapon's grip to its tip


class View(NamedTuple):
    """Where the stage is on a surface."""

    surface: Surface
    origin: Vector2  # the pixel of the ground at the middle of the stage
    scale: float  # pixels to a unit

    def pixel(self, place: Vector2) -> Vector2:
        return Vector2(self.origin.x + place.x * self.scale, self.origin.y - place.y * self.scale)


def size_for(scale: float) -> int:
    return SMALL if scale * UNITS_PER_INCH <= SMALL * STRETCH else LARGE


class Pieces:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.pixels_turned = 0  # in all, which is a measure of its work
        self._turned = SpriteCache(28)
        self._last_seen: dict[tuple[str, int, str], Request] = {}

    def have(self, pieces: Iterable[Named], scale: float) -> bool:
        """Whether all of them can be drawn, at one size or the other. It asks for the rest."""
        found = [self._find(name, model, scale) for name, model in pieces]
        return None not in found

    def prepare(
        self, first: Iterable[tuple[Named, int]], soon: Iterable[tuple[Named, int]]
    ) -> None:
        """Have pieces baked at these sizes, in this order."""
        self._studio.prepare(_requests(first), _requests(soon))

    def read_ahead(self, named: Named, size: int) -> None:
        self._studio.read_ahead(piece_request(*named, size))

    def is_baked(self, named: Named, size: int) -> bool:
        return self._studio.exactly(piece_request(*named, size), ask=False) is not None

    def draw(
        self,
        view: View,
        named: Named,
        at: Vector2,
        angle: float,
        facing: int,
        size: float = 1,
        part: Part = "whole",
    ) -> None:
        """With its joint at a place on the stage. The angle is that of one who faces right."""
        turn, ppi = round(angle / _TURN) * _TURN % 360, round(view.scale * size * UNITS_PER_INCH, 1)
        look = turn, facing, ppi, part
        sprite = self._turned.get((piece_request(*named, size_for(view.scale)), look))
        if not sprite and (found := self._find(*named, view.scale)):
            request, master = found
            if not (sprite := self._turned.get((request, look))):
                sprite = _turned(_cut(master, part), turn, facing, ppi / request.size)
                self._turned.put((request, look), sprite)
                self.pixels_turned += sprite.surface.width * sprite.surface.height
        if sprite:
            x, y = view.pixel(at)
            sprite.draw(view.surface, (x, y))

    def _find(self, name: str, model: Model, scale: float) -> tuple[Request, Sprite] | None:
        """The piece itself, or else the same man's as it was before his last wound."""
        man = name.partition(":")[0] if name.startswith("head:") else name, model.side, model.name
        for request, ask in self._sizes(name, model, size_for(scale)):
            if master := self._studio.exactly(request, ask):
                self._last_seen[man] = request
                return request, master
        for other in (self._last_seen.get(man), _unhurt(name, model)):
            if other and (master := self._studio.exactly(other, ask=False)):
                return other, master
        return None

    def _sizes(self, name: str, model: Model, size: int) -> Iterator[tuple[Request, bool]]:
        """In the order to try them, each with whether to ask for it."""
        small, large = (piece_request(name, model, each) for each in (SMALL, LARGE))
        if size == SMALL:
            yield from ((small, False), (large, False), (small, True))
            return
        # A large piece takes four times as long. It is baked ahead, and a small one stands in.
        yield large, self._studio.blocking
        yield small, True


def _requests(pieces: Iterable[tuple[Named, int]]) -> list[Request]:
    return list(dict.fromkeys(piece_request(*named, size) for named, size in pieces))


def _unhurt(name: str, model: Model) -> Request:
    fresh = replace(model, signs=tuple(sign for sign in model.signs if sign == "leader"))
    return piece_request(_WHOLE.get(name, name), fresh, SMALL)


def _cut(master: Sprite, part: Part) -> Sprite:
    if part == "whole":
        return master
    (width, height), (x, y) = master.surface.size, master.origin
    row = min(max(round(y * (1 - _SNAPS_AT)), 1), height - 1)
    if part == "tip":
        return Sprite(master.surface.subsurface(0, 0, width, row), (x, y))
    return Sprite(master.surface.subsurface(0, row, width, height - row), (x, y - row))


def _turned(master: Sprite, angle: float, facing: int, zoom: float) -> Sprite:
    picture = pygame.transform.rotozoom(master.surface, -angle, zoom)
    joint = (Vector2(master.origin) - Vector2(master.surface.size) / 2).rotate(angle) * zoom
    joint += Vector2(picture.size) / 2
    if facing < 0:
        picture, joint.x = pygame.transform.flip(picture, True, False), picture.width - joint.x
    shown = picture.get_bounding_rect()
    return Sprite(picture.subsurface(shown), (round(joint.x) - shown.x, round(joint.y) - shown.y))
