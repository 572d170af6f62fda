"""The ledger in words: what has just happened, and each man's story."""

import re
from functools import cache

from msgspec import Struct

from game.campaign import tables
from game.campaign.state import Entry, Feud, season_of, year_of
from game.core.battle import NOBODY
from game.core.english import capital
from game.core.match import HUMAN
from game.saga.pronouns import Name

# Facts that the ledger keeps in a man's words.
_HIS_OWN = {"weapon": ("his fists",), "by": ("his own blunder",), "loss": ("his looks",)}


class Wording(Struct, frozen=True):
    small: frozenset[str]
    gossip: frozenset[str]
    words: dict[str, str]


@cache
def wording() -> Wording:
    return tables.read("ledger", Wording)


def blanks(feud: Feud, entry: Entry) -> dict[str, int | str]:
    names = {"house": feud.houses[entry.house].name, "rival": feud.houses[1 - entry.house].name}
    if entry.other != NOBODY:
        names["other"] = feud.men[entry.other].name
    facts: dict[str, int | str] = {**names, **entry.facts}
    for blank, man in (("name", entry.man), ("other", entry.other)):
        if blank in facts:
            facts[blank] = Name(str(facts[blank]), man != NOBODY and feud.men[man].called.woman)
    if isinstance(name := facts.get("name"), Name):
        own = (blank for blank in _HIS_OWN if facts.get(blank) in _HIS_OWN[blank])
        facts |= {blank: name.fit(str(facts[blank])) for blank in own}
    return facts


def words(feud: Feud, entry: Entry) -> str:
    return capitalised(wording().words[entry.kind].format_map(blanks(feud, entry)))


def capitalised(sentence: str) -> str:
    """With the "The" of a band's name in lower case, unless it begins a sentence.

    >>> capitalised("a toll. The Oxlings beat The Codlings")
    'A toll. The Oxlings beat the Codlings'
    """
    sentence = re.sub(r"(?<=[^.?!”] )The ", "the ", sentence)
    return capital(sentence)


def headlines(feud: Feud) -> list[Entry]:
    """The news, without the small change or the lesser doings of a house that nobody plays."""
    book = wording()

    def in_view(entry: Entry) -> bool:
        if entry.kind in book.gossip or feud.players[entry.house] == HUMAN or entry.house == 0:
            return True
        if entry.rule in ("F14", "F15", "F16", "F18") or entry.kind == "hindered":
            return True
        met = entry.battle and feud.battles[entry.battle - 1].card.kind != "venture"
        return bool(met) and entry.rule in ("F6", "F8")

    return [entry for entry in feud.news if entry.kind not in book.small and in_view(entry)]


def when(battle: int) -> str:
    """
    >>> when(5)
    'The second summer'
    """
    return f"The {('first', 'second', 'third')[year_of(battle) - 1]} {season_of(battle)}"


def story(feud: Feud, man: int) -> list[str]:
    """His life: a paragraph for each season in which anything happened to him."""
    seasons: dict[int, list[str]] = {}
    for entry in feud.ledger:
        if entry.man == man and entry.kind != "fought":
            seasons.setdefault(entry.battle, []).append(words(feud, entry))
    return [
        " ".join([f"{when(battle)}:", *said] if battle else said)
        for battle, said in seasons.items()
    ]
