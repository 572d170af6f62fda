"""The board of the day: the tally, and the best deeds."""

from collections.abc import Mapping
from datetime import date
from typing import Literal

from msgspec import Struct, field

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import Deeds, champion, deeds_of
from game.core.model import Model
from game.core.record import Record

MOST_DEEDS = 8
STRANGER = "a visitor"
_TALLIES = ("battles", "played", "visitors_won", "computer_won", "felled", "spectacles")


def today() -> str:
    return date.today().isoformat()


class Deed(Struct, forbid_unknown_fields=True):
    figure: str
    visitor: str  # empty for the computer
    words: str
    kills: int
    harm: int
    model: Model

    @property
    def name(self) -> str:
        return (
            self.figure if self.visitor in ("", self.figure) else f"{self.figure} ({self.visitor})"
        )


class Day(Struct, forbid_unknown_fields=True):
    version: Literal[1, 2] = 2  # 2 has a miniature's chosen parts
    date: str = field(default_factory=today)
    battles: int = 0
    played: int = 0  # by visitors
    visitors_won: int = 0  # against the computer
    computer_won: int = 0
    felled: int = 0
    spectacles: int = 0
    deeds: list[Deed] = []

    def enter(self, record: Record, visitors: Mapping[int, str]) -> list[Deed]:
        """Count a finished battle, and each player's best figure. Returns the deeds that got on."""
        chronicle = Chronicle(record)
        battle, all_deeds = chronicle.last, deeds_of(chronicle)
        sides = {battle.figures[number].side for number in visitors}
        self.battles += 1
        self.played += bool(sides)
        if len(sides) == 1 and battle.result and battle.result.winner is not None:
            self.visitors_won += battle.result.winner in sides
            self.computer_won += battle.result.winner not in sides
        self.felled += sum(figure.fallen for figure in battle.figures)
        self.spectacles += sum(len(own.feats) for own in all_deeds)
        players: dict[tuple[int, str], list[Deeds]] = {}
        for own in all_deeds:
            players.setdefault((own.figure.side, visitors.get(own.figure.id, "")), []).append(own)
        best = ((visitor, champion(own)) for (_, visitor), own in players.items())
        new = [_deed(chronicle, own, visitor) for visitor, own in best if own]
        self.deeds = _best(self.deeds + new)
        return [deed for deed in self.deeds if any(deed is each for each in new)]

    def take_in(self, stored: "Day", before: "Day") -> None:
        """Add what another window has done to the stored board since it was as `before`."""
        if stored.date != self.date:
            return
        if before.date != self.date:
            before = Day()
        for name in _TALLIES:
            since = getattr(stored, name) - getattr(before, name)
            setattr(self, name, max(0, getattr(self, name) + since))
        kept = [deed for deed in self.deeds if deed in stored.deeds or deed not in before.deeds]
        self.deeds = _best(kept + [deed for deed in stored.deeds if deed not in before.deeds])


def _best(deeds: list[Deed]) -> list[Deed]:
    # The computer plays all day, so any visitor's deed outranks its best.
    return sorted(deeds, key=lambda d: (not d.visitor, -d.kills, -d.harm))[:MOST_DEEDS]


def _deed(chronicle: Chronicle, own: Deeds, visitor: str) -> Deed:
    figure, start = own.figure, chronicle.record.start
    what = f"Felled {len(own.kills)} and dealt" if own.kills else "Dealt"
    end = ", and fell" if figure.fallen else ""
    words = f"{what} {own.dealt} damage{end}: {chronicle.setup.title}"
    model = chronicle.rules.model(start, start.figures[figure.id])
    return Deed(figure.name, visitor, words, len(own.kills), own.dealt, model)
