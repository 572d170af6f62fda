"""The phrases of assets/prose.toml, dealt like cards so that none soon comes again."""

import tomllib
from collections.abc import Collection
from functools import cache
from random import Random
from string import Formatter

import msgspec
from msgspec import Struct

from game.places import ASSETS


class Phrases(Struct, forbid_unknown_fields=True):
    untold: list[str]
    told_once: list[str]
    verbs: dict[str, list[str]]
    nouns: dict[str, str]
    missiles: dict[str, str]
    parts: dict[str, str]
    looks: dict[str, tuple[str, str, str]]
    named_places: dict[str, str]
    decks: dict[str, list[str]]


@cache
def phrases() -> Phrases:
    text = (ASSETS / "prose.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Phrases)


def is_whole(card: str) -> bool:
    """Whether it has a subject of its own. Any other card follows the actor's name."""
    return card[0].isupper() or card.startswith(("{actor", "{target"))


class Dealer:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._used: dict[str, list[str]] = {}

    def deal(self, deck: str, blanks: Collection[str], whole: bool = True) -> str:
        """The card longest unused, of those whose blanks are all known."""
        if deck not in self._used:
            self._used[deck] = self.shuffled(phrases().decks[deck])
        cards = self._used[deck]
        card = next(
            card
            for card in cards
            if (whole or not is_whole(card))
            and all(name in blanks for _, name, _, _ in Formatter().parse(card) if name)
        )
        cards.remove(card)
        cards.append(card)
        return card

    def shuffled(self, cards: list[str]) -> list[str]:
        # Of Random's methods, only random() is promised to stay the same between Pythons.
        return sorted(cards, key=lambda _: self._random.random())
