"""Which finished picture can stand in for one that is still being baked."""

from collections.abc import Iterator
from functools import cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from game.art import poses
from game.art.finished import MAX_REMEMBERED, FinishedArt
from game.art.requests import SIZES, Request
from game.art.shipped import quick_battle_men
from game.core.errors import BadInput
from game.core.model import Model

MAX_STATES = 3  # of one man, that may stand in for each other


class Substitutes:
    def __init__(self, art: FinishedArt) -> None:
        self._art = art
        self._last_seen: dict[tuple[Any, ...], Request] = {}  # by kind and `_man`
        self._states: dict[tuple[Any, ...], list[Model]] = {}  # by `_man`, the latest first
        self._chosen: dict[Request, Request | None] = {}  # good until more art is baked

    def note_state(self, model: Model) -> None:
        if len(self._states) > MAX_REMEMBERED:
            self._states.clear()
        earlier = [state for state in self._states.get(_man(model), ()) if state != model]
        self._states[_man(model)] = [model, *earlier][:MAX_STATES]

    def for_figure(self, request: Request) -> Request | None:
        """The finished picture of the same man that is most like this one."""
        if request not in self._chosen:
            model, pose, facing = request.subject
            states = [model, *self._states.get(_man(model), ()), *_as_he_began(model)]
            if not poses.shows_blood(model):
                states = [state for state in states if not poses.shows_blood(state)]
            subjects = dict.fromkeys(
                poses.figure_subject(state, *view)
                for view in poses.nearest_views(pose, facing)
                for state in states
            )
            others = (o for each in subjects for o in _every_size(request._replace(subject=each)))
            self._chosen[request] = next(filter(self._art.available, others), None)
        return self._chosen[request]

    def remember(self, request: Request) -> None:
        if len(self._last_seen) > MAX_REMEMBERED:
            self._last_seen.clear()
        if isinstance(request.subject[0], Model):
            self._last_seen[_likeness(request)] = request

    def nearest(self, request: Request) -> Iterator[Request]:
        """Other art that could stand in for a request, the best first."""
        model, *stance = request.subject
        yield from _every_size(request)
        if request.kind == "shield":
            yield from _every_size(Request("icon", ("shield", stance[0]), request.size))
        if not isinstance(model, Model):
            return
        if request.kind == "base":
            plain = Model(model.side, "", model.radius)
            yield from _every_size(request._replace(subject=(plain, False)))
            return
        seen = self._last_seen.get(_likeness(request))
        if seen and (poses.shows_blood(model) or not poses.shows_blood(seen.subject[0])):
            yield seen
        for state in _as_he_began(model):
            yield from _every_size(request._replace(subject=(state, *stance)))

    def look_again(self) -> None:
        """More art has been baked, so there may be better ones."""
        self._chosen.clear()

    def forget(self) -> None:
        self._last_seen.clear()
        self._states.clear()
        self._chosen.clear()


def _every_size(request: Request) -> list[Request]:
    return [request._replace(size=size) for size in reversed(SIZES[request.kind])]


def _man(model: Model) -> tuple[Any, ...]:
    """What stays the same, whatever happens to him."""
    return model.side, model.name, model.radius, model.mount


def _likeness(request: Request) -> tuple[Any, ...]:
    """Pictures that share this can stand in for each other."""
    model, *rest = request.subject
    return request.kind, *(rest if request.kind == "sample" else _man(model))


@cache
def _shipped_men() -> tuple[Model, ...]:
    try:
        return quick_battle_men()
    except BadInput:  # a faulty file of the player's has a shipped one's name
        return ()


def _as_he_began(model: Model) -> list[Model]:
    """How he may have looked at the start, for a battle that is opened in the middle."""
    signs = tuple(sign for sign in model.signs if sign == "leader")
    unhurt = replace(
        model, signs=signs, shield="held" if model.shield == "broken" else model.shield
    )
    # A fight changes nobody's clothes, so a namesake who is dressed otherwise is another man.
    dress = attrgetter("side", "name", "mount", "people", "armour", "headgear", "paint")
    return [unhurt, *(fresh for fresh in _shipped_men() if dress(fresh) == dress(model))]
