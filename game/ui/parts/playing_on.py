"""A new battle that goes on from the middle of a recorded one."""

from collections.abc import Iterable, Sequence

from game.ai import PLAYERS
from game.core.match import Match
from game.core.real_dice import RealDice
from game.core.record import Record
from game.files.saves import Autosaver, Bookmark
from game.rules import rule_set
from game.ui.parts.opening_saves import STAND_IN


def players_for(record: Record) -> list[str]:
    return [player if player in PLAYERS else STAND_IN for player in record.seats()]


def branch(
    record: Record,
    steps: int | None,
    players: Sequence[str],
    bookmarks: Iterable[Bookmark],
    dice: RealDice | None = None,
) -> Autosaver:
    """It keeps so many steps, or with None all. It has a file of its own, so the old one stays."""
    from_memory = record.umpired and not any(event.rolls for event in record.events())
    match = Match(rule_set(record.start.setup.rules), record, dice or RealDice(), from_memory)
    if steps is not None:
        match.rewind(steps)
    for side, player in enumerate(players):
        if player != match.players[side]:
            match.seat(side, player)
    autosaver = Autosaver(match)
    autosaver.bookmarks = list(bookmarks)
    return autosaver
