"""Which way a figure faces. The facings are those of `game.art.poses`."""

from bisect import bisect_left
from collections.abc import Sequence

from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.contact import in_contact
from game.core.events import Event
from game.core.geometry import Vector, distance, heading
from game.scene.board.placing import Placing

_MEMORY = 150  # events for which a man remembers whom he fought


def facing_towards(start: Vector, end: Vector) -> int:
    """The facing that is nearest to the way from one place to another.

    >>> [facing_towards((0, 0), end) for end in ((1, 2), (2, 0), (1, -2), (-2, 1))]
    [1, 2, 3, -2]
    """
    across, down = heading(start, end)
    # Side on reaches further up the board than down it, because it still shows his face.
    facing = 1 if down > 0.5 else 3 if down < -0.6 else 2
    return facing if across >= 0 else -facing


def is_down(figure: AnyFigure) -> bool:
    return figure.fallen or figure.fate == "senseless"


def at_rest(battle: AnyBattle, figure: AnyFigure) -> Placing:
    """How he stands or lies when nothing is happening to him."""
    return Placing(figure.at, "fallen" if is_down(figure) else "stand", facing_of(battle, figure))


def facing_of(battle: AnyBattle, figure: AnyFigure) -> int:
    """Towards his nearest foe, or else the middle of the board. The fallen never turn over."""
    if is_down(figure):
        return 1 if figure.id % 2 else -1
    board = battle.setup.board
    foes = [foe.at for foe in battle.fighters(1 - figure.side)]
    if not foes:
        return 1 if figure.at[0] <= board.width / 2 else -1
    foe = min(foes, key=lambda at: distance(at, figure.at))
    if figure.fate == "fleeing":
        return facing_towards(foe, figure.at)
    return facing_towards(figure.at, foe)


def remembered_facings(battle: AnyBattle, events: Sequence[Event], told: int) -> dict[int, int]:
    """The facings that the story so far decides, in place of `facing_of`."""
    facings = {
        figure.id: facing
        for figure in battle.figures
        if is_down(figure) and (facing := _way_he_fell(figure.id, events, told))
    }
    latest: dict[int, tuple[int, Event]] = {}
    for event in events[max(0, told - _MEMORY) : told]:
        if NOBODY not in (event.actor, event.target):
            latest[event.actor], latest[event.target] = (event.target, event), (event.actor, event)
    for number, (other, event) in latest.items():
        figure, foe = battle.figures[number], battle.figures[other]
        if figure.fighting and figure.side != foe.side and _still_faces(battle, figure, foe, event):
            facings[number] = facing_towards(figure.at, foe.at)
    return facings


def _still_faces(battle: AnyBattle, figure: AnyFigure, foe: AnyFigure, fought: Event) -> bool:
    """While they touch. Otherwise until either moves, another closes in or the round ends."""
    if foe.fighting and in_contact(battle, figure, foe):
        return True
    then = fought.after
    if then.round != battle.round or any(then.figures[f.id].at != f.at for f in (figure, foe)):
        return False
    return not any(in_contact(battle, figure, other) for other in battle.fighters(foe.side))


def _way_he_fell(number: int, events: Sequence[Event], told: int) -> int:
    """Backwards, facing whoever felled him, or else as he stood. It is 0 if no event tells."""

    def down_after(event: Event) -> bool:
        return number < len(event.after.figures) and is_down(event.after.figures[number])

    index = bisect_left(events, True, hi=told, key=down_after)
    if index in (0, told):
        return 0
    figures = events[index].after.figures
    figure = figures[number]
    if figure.hurt_by in (NOBODY, number):
        before = events[index - 1].after
        return facing_of(before, before.figures[number])
    return facing_towards(figure.at, figures[figure.hurt_by].at)
