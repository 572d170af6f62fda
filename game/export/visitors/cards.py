"""A visitor's card as data: the nickname that he has earned, and his saga."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from game.analysis.chronicle import Chronicle
from game.campaign import tables
from game.core.battle import NOBODY
from game.core.board import INCH
from game.core.english import in_words, listed, the, without_byname
from game.export.blows import Blows
from game.export.prose.naming import short_names
from game.export.visitors.exploits import Exploits, Stint, exploits_of
from game.places import ASSETS
from game.saga.pronouns import name_of
from game.scene.shown_figure import known_as

_MOST_NAMED = 3  # victims. More are counted.
_MOST_DEEDS = 2

Count = Annotated[int, Meta(ge=0)]
Words = Annotated[str, Meta(max_length=2000)]


class Participant(NamedTuple):
    visitor: str  # empty until he signs
    stints: Sequence[Stint]
    mark: int | None = None  # in a group


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    visitor: Words
    mark: Count | None
    figure: Count
    name: Words  # the figure's
    band: Words
    nickname: Words
    saga: Words
    result: Words
    since: Count  # the moment at which he took the figure
    moment: Count | None  # the event that is pictured. With none, the figure poses.
    felled: Count  # these three count all his figures
    harm: Count
    stopped: Count
    figures: Count = 1

    @property
    def title(self) -> str:
        """A byname that the figure came with gives way to the earned one."""
        comma = "," if "'s " in self.nickname and not self.nickname.startswith("the ") else ""
        return f"{self.visitor or without_byname(self.name)}{comma} {self.nickname}"

    @property
    def subtitle(self) -> str:
        if self.visitor in ("", self.name):
            return f"of {the(self.band)}"
        return f"who fought as {self.name}, for {the(self.band)}"


class _Earned(Struct, frozen=True, forbid_unknown_fields=True):
    by: str
    remarks: tuple[str, ...]
    nicknames: tuple[str, ...] = ()
    feud: str = ""
    of_fate: bool = False


class _Wording(Struct, frozen=True, forbid_unknown_fields=True):
    deeds: dict[str, str]
    fates: dict[str, str]
    earned: tuple[_Earned, ...]


@cache
def _wording() -> _Wording:
    written = (ASSETS / "visitors.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(written), _Wording)


def cards_of(chronicle: Chronicle, players: Sequence[Participant]) -> list[Card]:
    """One for each, about the figure of his that did best. No two share a nickname."""
    blows, cards = Blows(chronicle), list[Card]()
    for player in players:
        each = (exploits_of(chronicle, blows, stint) for stint in player.stints)
        hero, *others = everyone = sorted(each, key=lambda own: own.glory, reverse=True)
        tale = _Tale(chronicle, hero, others)
        nickname, saga = tale.told(cards)
        card = Card(
            visitor=player.visitor,
            mark=player.mark,
            figure=hero.figure.id,
            name=hero.figure.name,
            band=chronicle.setup.sides[hero.figure.side].name,
            nickname=nickname,
            saga=saga,
            result=tale.result(),
            since=hero.since,
            moment=hero.best_moment,
            felled=sum(len(own.kills) for own in everyone),
            harm=sum(own.wounded.total() for own in everyone),
            stopped=sum(own.stopped for own in everyone),
            figures=len({own.figure.id for own in everyone}),
        )
        cards.append(card)
    return cards


def _counted(count: int, one: str, many: str) -> str:
    return f"{in_words(count)} {one if count == 1 else many}"


def _turned(words: Sequence[str], by: int) -> list[str]:
    return [words[(by + place) % len(words)] for place in range(len(words))]


class _Tale:
    def __init__(self, chronicle: Chronicle, hero: Exploits, others: Sequence[Exploits]) -> None:
        self.chronicle, self.hero, self.rest = chronicle, hero, others
        self.called = short_names(chronicle.last)
        self.name, figure = self.called[hero.figure.id], hero.figure
        culprit = None if figure.hurt_by == NOBODY else chronicle.last.figures[figure.hurt_by]
        self.killer = culprit if figure.fallen and culprit and culprit.side != figure.side else None

    def _foes(self, numbers: Sequence[int]) -> str:
        if len(numbers) > _MOST_NAMED:
            return f"{in_words(len(numbers))} of the enemy"
        return listed([self.called[number] for number in numbers])

    def _place_hit(self, victims: Sequence[int], words: str) -> str:
        """Only of a single victim, and under rules that say where a blow lands."""
        place = self.hero.places.get(victims[0]) if len(victims) == 1 else None
        return words + place if place else ""

    def deeds(self, reason: str) -> str:
        """The best of them, but always the one that is the reason for his nickname."""
        hero, wording = self.hero, _wording().deeds
        wounded = [number for number in hero.wounded if number not in hero.kills]
        inches = round(hero.walked / INCH)
        true = dict.fromkeys(hero.feats, True) | {
            "kills": bool(hero.kills),
            "wounds": bool(wounded),
            "stopped": bool(hero.stopped),
            "hits": bool(hero.hits and not hero.wounded),
            "attacks": bool(hero.attacks and not (hero.hits or hero.wounded)),
            "walked": bool(inches and not hero.moments and not hero.wounded),
        }
        blanks = {
            "victims": self._foes(hero.kills),
            "wounded": self._foes(wounded),
            "how": self._place_hit(hero.kills, " with a hit to the "),
            "where": self._place_hit(wounded, " in the "),
            "stopped": _counted(hero.stopped, "blow", "blows"),
            "hits": _counted(hero.hits, "harmless hit", "harmless hits"),
            "attacks": _counted(hero.attacks, "mortal wound", "mortal wounds"),
            "walked": _counted(inches, "inch", "inches"),
        }
        done = [deed for deed in wording if true.get(deed)]
        best = sorted(done, key=lambda deed: deed != reason)[:_MOST_DEEDS]
        told = [wording[deed].format_map(blanks) for deed in done if deed in best]
        told = told or [wording["nothing"]]
        joint = ", and " if any(" and " in words for words in told) else " and "
        return f"{self.name} {joint.join(told)}."

    def others(self) -> str:
        killers = list(dict.fromkeys(own.figure.id for own in self.rest if own.kills))
        who = self.called[killers[0]] if len(killers) == 1 else "Comrades"
        count = in_words(sum(len(own.kills) for own in self.rest))
        return f"{who} felled {count}{' more' * bool(self.hero.kills)}." if killers else ""

    def fate(self) -> str:
        figure, fates = self.hero.figure, _wording().fates
        name = name_of(self.chronicle.last, figure)
        if self.killer:
            return fates["felled"].format(name=name, killer=self.called[self.killer.id])
        if figure.fallen:
            return fates["accident"].format(name=name)
        return fates.get("fled" if figure.fate == "fleeing" else figure.fate, "").format(name=name)

    def result(self) -> str:
        result = self.chronicle.last.result
        if not result or result.winner is None:
            return "Honours even"
        return "Victory" if result.winner == self.hero.figure.side else "Glorious defeat"

    def _reasons(self) -> Iterator[str]:
        hero, figure = self.hero, self.hero.figure
        true = {
            "three-kills": len(hero.kills) >= 3,
            "two-kills": len(hero.kills) == 2,
            "one-kill": len(hero.kills) == 1,
            "marvel": hero.feats & {"pluck", "deed"},
            "accident": figure.fallen and figure.hurt_by in (NOBODY, figure.id),
            "fled": figure.fate in ("fleeing", "fled"),
            "stopped": hero.stopped > len(hero.wounded),
            "wounds": hero.wounded,
            "hits": hero.hits,
            "attacks": hero.attacks,
            "fallen": figure.fallen,
            "hurt": hero.taken,
            "anything": True,
        }
        yield from hero.feats
        yield from (reason for reason, holds in true.items() if holds)

    def told(self, given: Sequence[Card]) -> tuple[str, str]:
        """A nickname that is not yet given, and the saga to go with it."""
        reasons, turn = set(self._reasons()), self.chronicle.record.seed + self.hero.figure.id
        victims = (self.chronicle.last.figures[number].name for number in self.hero.kills)
        victim, taken = known_as(next(victims, "")), {card.nickname for card in given}
        choices = []
        for earned in (each for each in _wording().earned if each.by in reasons):
            borrowed = tables.rules().nicknames.get(earned.feud, ())
            # The Feud's "His-Own-Bane" would not suit every visitor.
            names = [name for name in (*borrowed, *earned.nicknames) if "His" not in name]
            remarks = _turned(earned.remarks, turn)
            remark = min(remarks, key=lambda words: sum(words in card.saga for card in given))
            parts = [self.deeds(earned.by), self.others(), self.fate()]
            parts.insert(len(parts) if earned.of_fate else 1, remark)
            saga = " ".join(filter(None, parts))
            choices += [(name.format(victim=victim), saga) for name in _turned(names, turn)]
        return next((each for each in choices if each[0] not in taken), choices[0])
