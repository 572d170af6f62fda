"""Draws a band standing about: in its hall, or facing another at the Thing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import sin
from typing import Literal, NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.art.piece_names import piece_request
from game.art.requests import Request
from game.art.studio import Studio
from game.core.model import Model
from game.scene.close_up.actor import Outfit, smooth
from game.scene.close_up.figure import draw_figure, pieces_of
from game.scene.close_up.pieces import SMALL, Pieces, View
from game.scene.close_up.pose import Joints, Pose, joints_of
from game.scene.drawing import palette
from game.scene.drawing.cache import cached_surface
from game.scene.hall import places

Doing = Literal["stand", "cheer", "drink", "sulk", "rest", "argue"]

_HEARTH = 30  # units kept clear on each side of the middle
_APART, _WIDEST_APART = 56, 84
_HEIGHT = 140  # units that must show, from the floor in front to the beam
_SWIG = 7  # seconds from one drink to the next

_AT_EASE = Pose(crouch=1, lean=0, arm=140, reach=20, angle=6, off_arm=150, front=8, back=-8)
_CHEERING = _AT_EASE._replace(arm=42, reach=25, angle=12, lean=-7, nod=-12, front=11, back=-11)
_TOASTING = _AT_EASE._replace(arm=105, reach=19, angle=10)
_DRINKING = _AT_EASE._replace(arm=40, reach=19, angle=-100, lean=-10, nod=-28)
_SULKING = _AT_EASE._replace(lean=11, nod=17, crouch=3, arm=160, reach=22, angle=30)
_SITTING = Pose(crouch=10, lean=5, nod=9, arm=140, off_arm=150, front=20, back=12)
_POINTING = _AT_EASE._replace(arm=82, reach=25, lean=9, front=14, back=-11)
_MOODS: dict[Doing, str] = {
    "stand": "stern", "cheer": "shouting", "drink": "smug", "sulk": "stern", "rest": "hurt",
    "argue": "shouting",
}  # fmt: skip


class Guest(NamedTuple):
    model: Model
    doing: Doing = "stand"

    @property
    def outfit(self) -> Outfit:
        model = replace(self.model, mount="")
        if self.doing in ("rest", "argue", "drink"):
            model = replace(model, shield=model.shield and "slung", off_hand="")
            holds = "horn" if self.doing == "drink" else ""
            return Outfit(model, "", _MOODS[self.doing], holds=holds)
        return Outfit(model, model.weapon, _MOODS[self.doing])

    def pose(self, clock: float) -> Pose:
        match self.doing:
            case "cheer":
                return _CHEERING.towards(_AT_EASE, 0.2 + 0.2 * sin(clock * 5))
            case "drink":
                raised = min(1, max(0, 1.6 - abs(clock % _SWIG - 1.5) * 1.4))
                return _TOASTING.towards(_DRINKING, smooth(raised))
            case "argue":
                return _POINTING._replace(arm=76 + 12 * sin(clock * 4))
        pose = {"sulk": _SULKING, "rest": _SITTING}.get(self.doing, _AT_EASE)
        return pose._replace(crouch=pose.crouch + 0.5 * sin(clock * 2))


def art_for(model: Model) -> list[Request]:
    """The pieces that a man needs, whatever he is doing."""
    pieces = (named for doing in _MOODS for named in pieces_of(Guest(model, doing).outfit))
    return list(dict.fromkeys(piece_request(*named, SMALL) for named in pieces))


class HallPicture:
    """Each method returns where every man stands, as a column of the picture."""

    def __init__(self, studio: Studio) -> None:
        self._pieces = Pieces(studio)

    def hall(
        self,
        surface: Surface,
        rect: Rect,
        side: int,
        guests: Sequence[Guest],
        dead: Sequence[Model] = (),
        clock: float = 0,
    ) -> list[Rect]:
        """The first guests stand nearest the fire. The shields of the dead hang on the wall."""
        view, apart = _view(surface, rect, (len(guests) + 1) // 2)
        feet = round(view.origin.y) - rect.y
        with _clipped(surface, rect):
            surface.blit(places.longhouse(rect.size, feet, view.scale, side), rect)
            for number, model in enumerate(dead):
                bay, place = divmod(number // 2, 3)
                x = (bay + 1) * places.BAY + (0, -29, 29)[place]
                at = Vector2(x if number % 2 else -x, 108)
                self._pieces.draw(view, ("shield", model), at, 0, 1, 0.8)
            places.draw_fire(view, clock)
            columns = self._rows(view, rect, (guests[::2], guests[1::2]), apart, clock)
        return [columns[n % 2][n // 2] for n in range(len(guests))]

    def thing(
        self,
        surface: Surface,
        rect: Rect,
        houses: tuple[Sequence[Guest], Sequence[Guest]],
        clock: float = 0,
    ) -> list[Rect]:
        view, apart = _view(surface, rect, max(map(len, houses)))
        feet = round(view.origin.y) - rect.y
        with _clipped(surface, rect):
            surface.blit(places.thing_field(rect.size, feet, view.scale), rect)
            rows = self._rows(view, rect, houses, apart, clock)
        return [column for row in rows for column in row]

    def _rows(
        self, view: View, rect: Rect, rows: Sequence[Sequence[Guest]], apart: float, clock: float
    ) -> list[list[Rect]]:
        """One row to the left of the middle and one to the right, both facing it."""
        columns: list[list[Rect]] = [[], []]
        for row, facing, found in zip(rows, (1, -1), columns, strict=True):
            for place, guest in reversed(list(enumerate(row))):
                x = -facing * (_HEARTH + (place + 0.5) * apart)
                self._draw_guest(view, guest, x, facing, clock + place * 1.9 + facing * 1.3)
                left = view.pixel(Vector2(x - apart / 2, 0)).x
                found.insert(0, Rect(left, rect.y, apart * view.scale, rect.height))
        return columns

    def _draw_guest(self, view: View, guest: Guest, x: float, facing: int, clock: float) -> None:
        outfit, shadow = guest.outfit, _shadow(round(52 * view.scale))
        view.surface.blit(shadow, shadow.get_rect(center=view.pixel(Vector2(x, 1))))
        if guest.doing == "rest":
            places.draw_stool(view, x - 2 * facing)
        # With his weapon in the further hand, nothing hides his face.
        joints = joints_of(guest.pose(clock), outfit.model, facing, x, True, hands_apart=0)
        if self._pieces.have(pieces_of(outfit), view.scale):
            draw_figure(self._pieces, view, outfit, joints)
        else:
            _draw_unpainted(view, joints, outfit.model.side)


def _draw_unpainted(view: View, joints: Joints, side: int) -> None:
    """His outline, until he is baked."""
    colour = palette.mix(palette.SIDE[side], palette.SOOT, 0.6)
    parts = [((joints.hips, joints.place("chest").lerp(joints.neck, 0.5)), 11.0)]
    parts += [((joints.place("head").lerp(joints.place("crown"), 0.3),) * 2, 11.0)]
    for limb in (joints.arm, joints.off_arm, joints.front_leg, joints.back_leg):
        parts += [(bone, 4.5) for bone in pairwise(limb)]
    for (start, end), radius in parts:
        for step in range(7):
            at = view.pixel(start.lerp(end, step / 6))
            pygame.draw.circle(view.surface, colour, at, radius * joints.size * view.scale)


@contextmanager
def _clipped(surface: Surface, rect: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


def _view(surface: Surface, rect: Rect, in_a_row: int) -> tuple[View, float]:
    """As close as shows everyone, and the units from one man to the next."""
    half, in_a_row = rect.width / 2, max(in_a_row, 3)
    scale = min(half / (_HEARTH + in_a_row * _APART + 2), rect.height / _HEIGHT)
    scale = max(0.1, round(scale, 2))
    spare = rect.height - _HEIGHT * scale
    feet = round(rect.bottom - 9 * scale - spare * 0.15)
    apart = min(_WIDEST_APART, (half / scale - _HEARTH - 2) / in_a_row)
    return View(surface, Vector2(rect.centerx, feet), scale), apart


@cached_surface(megabytes=1)
def _shadow(width: int) -> Surface:
    blot = Surface((40, 20), pygame.SRCALPHA)
    pygame.draw.circle(blot, (12, 6, 2, 150), (20, 10), 7)
    return pygame.transform.smoothscale(
        pygame.transform.gaussian_blur(blot, 2), (width * 2, width // 4)
    )
