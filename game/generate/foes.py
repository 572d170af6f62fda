"""A band of a given kind, at a wanted weight."""

from collections.abc import Collection, Iterator
from functools import cache

from msgspec import Struct

from game.core.errors import BadInput, unknown
from game.core.model import Paint
from game.core.setup import MOST_FIGURES, Recruit, Side
from game.files.recruiting import name_lists
from game.generate.chance import Chance
from game.generate.data import table
from game.generate.marks import band_weight
from game.generate.men import gear_in, man_words

_USUAL_RANKS = (1, 4)  # for followers. Outside these the band changes size instead
_ALL_RANKS = (-2, 9)
_WOMEN, _NICKNAMED = 0.2, 0.3


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of foes.toml."""

    bands: list[str]
    size: int  # against six
    gear: list[str]  # in ERIK's words: the leader's, then his followers' over and over
    people: str = "viking"
    leader_ranks: int = 1  # above his followers
    own_gear: dict[str, list[str]] = {}  # for a rule set, in its words
    names: list[str] = []  # in place of the people's
    paint: Paint = Paint()


@cache
def kinds() -> dict[str, Kind]:
    return table("foes", dict[str, Kind])


def foe_band(
    rules: str, kind: str, weight: float, seed: int, against: int = 6, taken: Collection[str] = ()
) -> Side:
    """The band nearest to that weight. The same seed gives the same men at any weight.

    `against` is the number of its enemies, and `taken` their names.
    """
    if kind not in kinds():
        raise BadInput(unknown("kind of foe", kind, kinds()))
    row, chance = kinds()[kind], Chance("foes", kind, seed)
    gear = _gear(rules, row, chance)
    size = _size(rules, row, gear, weight, min(MOST_FIGURES, max(1, round(row.size * against / 6))))
    men = min(_ladder(rules, row, gear[:size]), key=lambda it: abs(band_weight(rules, it) - weight))
    pattern = chance.pick(row.bands)
    recruits = tuple(
        Recruit(name, words, paint=paint)
        for words, (name, paint) in zip(men, _people(row, chance, taken), strict=False)
    )
    return Side(pattern.format(leader=recruits[0].name.split()[0]), recruits)


def _gear(rules: str, row: Kind, chance: Chance) -> list[str]:
    leader, *rest = row.own_gear.get(rules) or [gear_in(rules, words) for words in row.gear]
    if rules == "erik" and row.people != "viking":
        leader, *rest = (f"{words} {row.people}" for words in (leader, *rest))
    return [leader, *chance.shuffled(rest) * MOST_FIGURES][:MOST_FIGURES]


def _at_rank(rules: str, row: Kind, gear: list[str], rank: int) -> list[str]:
    leader = man_words(rules, rank + row.leader_ranks, gear[0])
    return [leader, *(man_words(rules, rank, words) for words in gear[1:])]


def _size(rules: str, row: Kind, gear: list[str], weight: float, size: int) -> int:
    """The size nearest to the usual one at which men of ordinary ranks make the weight."""

    def weighs(rank: int) -> float:
        return band_weight(rules, _at_rank(rules, row, gear[:size], rank))

    lowest, highest = _USUAL_RANKS
    while size > 1 and weighs(lowest) > weight:
        size -= 1
    while size < MOST_FIGURES and weighs(highest) < weight:
        size += 1
    return size


def _ladder(rules: str, row: Kind, gear: list[str]) -> Iterator[list[str]]:
    """The band from its weakest to its strongest, one man gaining one rank at each step."""
    for rank in range(*_ALL_RANKS):
        lower, higher = _at_rank(rules, row, gear, rank), _at_rank(rules, row, gear, rank + 1)
        for raised in range(len(gear)):
            yield higher[:raised] + lower[raised:]


def _people(row: Kind, chance: Chance, taken: Collection[str]) -> Iterator[tuple[str, Paint]]:
    """Names without end, none of them used twice."""
    lists, used = name_lists(), {word for name in taken for word in name.split()}
    people = lists["people"][row.people]
    nicknames = chance.shuffled(lists["nicknames"])
    nicknames.sort(key=lambda nickname: nickname.split()[-1] not in used)  # taken from the end
    while True:
        woman = chance.happens(_WOMEN) and not row.names
        given = row.names or people["women" if woman else "men"]
        name = chance.pick([name for name in given if name not in used] or given)
        needs_more = name in used or (chance.happens(_NICKNAMED) and not row.names)
        used.add(name)
        if needs_more:
            name += f" {nicknames.pop()}"
        yield name, Paint(sex="woman") if woman else row.paint
