"""Visitors' battles on disk: for each a replay, and beside it a small file with its cards."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from game.core.errors import BadInput
from game.core.record import Record
from game.export.visitors.cards import Card, Words
from game.files import saves
from game.files.json_store import JsonStore
from game.files.text import writing

VERSION = 1
MOST_DAYS = 3  # on which anybody played: enough for a weekend's convention
MOST_BATTLES = 200  # of one day
MOST_MEGABYTES = 200


class Outing(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """One battle that visitors played."""

    version: Literal[1] = 1
    ended: Annotated[datetime, Meta(tz=False)]  # by the machine's own clock
    title: Words
    outcome: Words
    cards: Annotated[tuple[Card, ...], Meta(min_length=1)]


class Kept(NamedTuple):
    path: Path
    outing: Outing

    @property
    def replay(self) -> Path:
        return self.path.with_suffix(saves.SUFFIX)

    def record(self) -> Record:
        """Raises BadInput if the replay cannot be read, or is not the cards' own."""
        record = saves.read(self.replay).record
        figures, events = len(record.start.figures), len(record.events())
        for card in self.outing.cards:
            if card.figure >= figures or card.since > events or (card.moment or 0) >= events:
                raise BadInput(f"{self.path}: its cards are not of the battle beside it")
        return record


class Shelf:
    """Each battle has files of its own, so that two windows never write the same one.

    Their names begin with the date and time, and hold nothing that a visitor typed.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def keep(self, outing: Outing, record: Record) -> Kept:
        """Raises BadInput if it cannot be written, and then leaves no part of it."""
        kept = Kept(self.folder / f"{outing.ended:%Y%m%d-%H%M%S}-{token_hex(3)}.json", outing)
        try:
            saves.write(kept.replay, record)
            self.amend(kept)
        except BadInput:
            with suppress(BadInput):
                self.discard(kept)
            raise
        with suppress(OSError):  # another window may be trimming too
            self._trim(kept.path.stem)
        return kept

    def amend(self, kept: Kept) -> None:
        """Write its cards, unless the host has erased it meanwhile."""
        with writing(kept.path):
            if kept.replay.exists():
                JsonStore(kept.path, VERSION).write(kept.outing)

    def read(self) -> tuple[dict[date, list[Kept]], list[str]]:
        """Each day's battles in order, and what is wrong with any file that is left out."""
        days, faults = dict[date, list[Kept]](), []
        for path in sorted(self.folder.glob("[0-9]*.json")):
            try:
                if outing := JsonStore(path, VERSION).read(Outing):
                    days.setdefault(outing.ended.date(), []).append(Kept(path, outing))
            except BadInput as bad:
                faults.append(f"{path.name} cannot be read: {bad}")
        return days, faults

    def discard(self, kept: Kept) -> None:
        erase([kept.path, kept.replay])

    def _trim(self, newest: str) -> None:
        """The oldest go first. The one just written stays, even if the clock has been put back."""
        battles: dict[str, list[Path]] = {}
        for path in sorted(self.folder.glob("[0-9]*"), reverse=True):
            battles.setdefault(path.stem, []).append(path)
        room, days = MOST_MEGABYTES * 1_000_000, dict[str, int]()
        for stem in sorted(battles, key=lambda stem: stem != newest):
            day = stem.partition("-")[0]
            days[day] = days.get(day, 0) + 1
            room -= sum(path.stat().st_size for path in battles[stem])
            too_many = list(days).index(day) >= MOST_DAYS or days[day] > MOST_BATTLES
            if stem != newest and (room < 0 or too_many):
                for path in battles[stem]:
                    path.unlink(missing_ok=True)


def erase(paths: Iterable[Path]) -> None:
    """Remove all that can be removed. BadInput names the first that could not be."""
    faults = []
    for path in list(paths):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            faults.append(f"{path}: cannot be erased: {error.strerror}")
    if faults:
        raise BadInput(faults[0] + f", nor can {len(faults) - 1} more" * (len(faults) > 1))
