"""What the enemy has done since a side last acted."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.battle import NOBODY
from game.core.board import Path, Point
from game.core.events import Event
from game.saga import Line
from game.scene.shown_figure import known_as

_MOVES, _ATTACKS = ("move", "cross"), ("swing", "shoot")


class Attack(NamedTuple):
    attacker: int
    target: int
    start: Point
    end: Point
    shot: bool


class Outcome(NamedTuple):
    """What came of it all for one figure."""

    figure: int
    words: str
    harmed: bool


class Recap(NamedTuple):
    side: int = NOBODY  # whose doings these are
    moves: tuple[Path, ...] = ()
    attacks: tuple[Attack, ...] = ()
    outcomes: tuple[Outcome, ...] = ()


def recap_for(side: int, events: Sequence[Event], lines: Sequence[Line]) -> Recap:
    """Empty once the side has moved or attacked in a turn of its own."""
    told = [(events[index], lines[index]) for index in _since_he_acted(side, events, lines)]
    moves, attacks = [], {}
    harm: dict[int, int] = {}
    words: dict[int, str] = {}
    for event, line in told:
        if line.cue in _MOVES and event.side != side and len(event.path) > 1:
            moves.append(event.path)
        elif line.cue in _ATTACKS and event.side != side and event.target != NOBODY:
            start, end = (event.after.figures[n].at for n in (event.actor, event.target))
            attack = Attack(event.actor, event.target, start, end, line.cue == "shoot")
            attacks[event.actor, event.target] = attack
            if event.facts.get("passed", True):
                words[event.target] = "Unhurt"
            words.setdefault(event.target, "Missed")
        elif line.cue == "wound" and isinstance(damage := event.facts.get("damage"), int):
            victim = event.actor if event.target == NOBODY else event.target
            harm[victim] = harm.get(victim, 0) + damage
    grave = {number: f"\N{MINUS SIGN}{damage}" for number, damage in harm.items() if damage}
    for event, line in told:
        if line.cue == "fall" and event.actor != NOBODY:
            fallen = event.after.figures[event.actor]
            grave[fallen.id] = f"{known_as(fallen.name)} falls"
    outcomes = tuple(Outcome(n, said, n in grave) for n, said in (words | grave).items())
    return Recap(1 - side, tuple(moves), tuple(attacks.values()), outcomes)


def _since_he_acted(side: int, events: Sequence[Event], lines: Sequence[Line]) -> list[int]:
    """The events of the enemy's latest turn, or of two if he had two running."""
    found: list[int] = []
    for index in reversed(range(len(events))):
        event = events[index]
        if event.after.turn == 1 - side:
            found.append(index)
        elif event.after.turn == side:
            willed = event.actor != NOBODY and event.after.figures[event.actor].fate != "fleeing"
            if found or (event.side == side and willed and lines[index].cue in _MOVES + _ATTACKS):
                break
        if not event.after.round:
            break
    return found[::-1]
