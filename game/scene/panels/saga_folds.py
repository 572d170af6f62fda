"""Runs of routine lines, each folded into one, so that the saga panel keeps what matters."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.battle import NOBODY
from game.core.events import Event
from game.saga import Line
from game.scene.shown_figure import known_as

UMPIRES_MARK = "(umpire)"


class Fold(NamedTuple):
    first: int  # the index of its first event
    wordings: tuple[str, ...]  # the fullest first


def fold_ending_at(events: Sequence[Event], lines: Sequence[Line], last: int) -> Fold | None:
    """The run of like events that ends here, if there are several."""
    kind, first = _kind(events[last], lines[last]), last
    while kind and first and _kind(events[first - 1], lines[first - 1]) == kind:
        first -= 1
    if first == last:
        return None
    run = events[first : last + 1]
    side = run[0].after.setup.sides[run[0].side].name
    if lines[last].cue == "pace":
        wordings = _move_rolls(side, run)
        # The folded line names the side, so it stands for the start of their turn too.
        before = lines[first - 1]
        first -= first > 0 and before.cue == "turn" and not before.weight
    elif lines[last].cue in ("move", "cross"):
        wordings = _moves(side, run)
    else:
        wordings = [f"{lines[last].say} So do {len(run) - 1} more."]
        if len(run) == 2:
            wordings = [f"{lines[last].say} So does {_name(run[0])}."]
        wordings += [f"{lines[last].say} (+{len(run) - 1}{more})" for more in (" more", "")]
    if run[0].by_umpire:
        wordings = [f"{words} {UMPIRES_MARK}" for words in wordings]
    return Fold(first, tuple(wordings))


def _kind(event: Event, line: Line) -> tuple[int, str] | None:
    """Events of one kind fold together. Those of none never fold."""
    if NOBODY in (event.side, event.actor) or line.title or line.quip:
        return None
    if event.by_umpire:  # his moves fold, but never with the players'
        return (event.side, "umpire's move") if line.cue == "move" else None
    if line.cue == "pace":
        return event.side, "move roll"
    if line.cue in ("move", "cross") and line.weight <= 1:
        return event.side, "move"
    return None if line.weight or event.target != NOBODY else (event.side, event.kind)


def _name(event: Event) -> str:
    return known_as(event.after.figures[event.actor].name)


def _move_rolls(side: str, run: Sequence[Event]) -> list[str]:
    movers = [event for event in run if event.after.figures[event.actor].move]
    if not movers:
        return [f"{side}: all {len(run)} stay put.", f"All {len(run)} stay put."]
    count = f"{len(movers)} of {len(run)} may move."
    return [f"{side}: {count}", count]


def _moves(side: str, run: Sequence[Event]) -> list[str]:
    *others, last = names = list(dict.fromkeys(map(_name, run)))
    closing = len({event.actor for event in run if event.target != NOBODY})
    count = len({event.actor for event in run})
    verb = "move" if count > 1 else "moves"
    ending = f"{verb}, {closing} into contact." if closing else f"{verb}."
    listed = f"{', '.join(others)} and {last}" if len(names) > 1 else last
    return [f"{listed} {ending}", f"{side}: {count} {ending}", f"{count} {ending}"]
