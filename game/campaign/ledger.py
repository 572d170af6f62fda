"""The ledger in words: what has just happened, and each man's story."""

import re
from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from game.campaign import tables
from game.campaign.state import Entry, Feud, season_of, year_of
from game.core.battle import NOBODY
from game.core.english import capital, listed
from game.core.match import HUMAN
from game.saga.pronouns import Name

# Facts that the ledger keeps in a man's words.
_HIS_OWN = {"weapon": ("his fists",), "by": ("his own blunder",), "loss": ("his looks",)}
# Kinds of fact that share a sentence, and the blank that then becomes a list.
_LISTED = {"bought": "ware", "wears": "ware", "fells": "foe"}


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


def condensed(entries: Iterable[Entry]) -> list[Entry]:
    """With one entry for all a man's purchases, and one for all whom he fells with a weapon."""
    groups: dict[object, list[Entry]] = {}
    for place, entry in enumerate(entries):
        alike = entry.kind, entry.battle, entry.man, entry.facts.get("weapon")
        groups.setdefault(alike if entry.kind in _LISTED else place, []).append(entry)
    return [_as_one(group) if len(group) > 1 else group[0] for group in groups.values()]


def _as_one(group: list[Entry]) -> Entry:
    first, blank = group[0], _LISTED[group[0].kind]
    facts = {**first.facts, blank: listed([str(entry.facts[blank]) for entry in group])}
    if "silver" in facts:
        facts["silver"] = sum(int(entry.facts["silver"]) for entry in group)
    return replace(first, facts=facts)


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


def _with_pronoun(feud: Feud, entry: Entry) -> str:
    """For a sentence that follows another about the same man."""
    sentence = re.sub(r"^\{name\}'s ", "{name.His} ", wording().words[entry.kind])
    sentence = re.sub(r"^\{name\} ", "{name.He} ", sentence)
    return capitalised(sentence.format_map(blanks(feud, entry)))


def story(feud: Feud, man: int) -> list[str]:
    """His life: a paragraph for each season in which anything happened to him."""
    seasons: dict[int, list[str]] = {}
    for entry in condensed(it for it in feud.ledger if it.man == man and it.kind != "fought"):
        said = seasons.setdefault(entry.battle, [])
        said.append(_with_pronoun(feud, entry) if said else words(feud, entry))
    return [
        " ".join([f"{when(battle)}:", *said] if battle else said)
        for battle, said in seasons.items()
    ]
