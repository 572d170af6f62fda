"""Changing a band as a whole."""

from collections.abc import Iterable
from itertools import count
from random import Random

from msgspec.structs import replace

from game.core.errors import BadInput
from game.core.ruleset import AnyRules
from game.core.setup import MOST_FIGURES, Recruit, Side
from game.files import outfit, recruiting
from game.files.documents import LONGEST_NAME


def leader_of(rules: AnyRules, band: Side) -> int:
    return next((n for n, it in enumerate(band.recruits) if rules.kit_of(it).leader), 0)


def follower(recruit: Recruit) -> Recruit:
    """The same figure with no claim to lead, under any rules."""

    def humbled(kit: str) -> str:
        return " ".join(word for word in kit.split() if word != "leader")

    kits = {name: humbled(kit) for name, kit in recruit.kits.items()}
    return replace(recruit, kit=humbled(recruit.kit), kits=kits)


def led_by(band: Side, index: int) -> Side:
    """He goes to the head of the band, which makes him its leader (T1)."""
    recruits = [follower(recruit) for recruit in band.recruits]
    return replace(band, recruits=(recruits.pop(index), *recruits))


def changed(band: Side, index: int, recruit: Recruit) -> Side:
    return replace(band, recruits=(*band.recruits[:index], recruit, *band.recruits[index + 1 :]))


def joined(band: Side, recruit: Recruit) -> Side:
    if len(band.recruits) >= MOST_FIGURES:
        raise BadInput(f"The ship is full: a side has at most {MOST_FIGURES} figures (T1).")
    return replace(band, recruits=(*band.recruits, follower(recruit)))


def without(band: Side, index: int) -> Side:
    if len(band.recruits) == 1:
        raise BadInput("Somebody has to do the fighting: a side has at least one figure (T1).")
    return replace(band, recruits=band.recruits[:index] + band.recruits[index + 1 :])


def people_of(rules: AnyRules, recruit: Recruit) -> str:
    """The people from whom names and comrades for him are drawn."""
    words, peoples = outfit.words_of(rules, recruit), recruiting.peoples(rules)
    return next((people for people in peoples if people in words), peoples[0])


def names_in(bands: Iterable[Side]) -> list[str]:
    return [recruit.name for band in bands for recruit in band.recruits]


def newcomer(rules: AnyRules, band: Side, random: Random, taken: list[str]) -> Recruit:
    """A random figure of the leader's people."""
    people = people_of(rules, band.recruits[leader_of(rules, band)])
    return recruiting.random_recruit(rules, random, people, taken)


def copy_of(recruit: Recruit, taken: list[str]) -> Recruit:
    """Another with the same kit and paint.

    >>> copy_of(Recruit("Thrall 2", "axe"), ["Thrall", "Thrall 2"]).name
    'Thrall 3'
    """
    stem = recruit.name.rstrip("0123456789 ")[: LONGEST_NAME - 3]
    name = next(name for n in count(2) if (name := f"{stem} {n}".strip()) not in taken)
    return replace(recruit, name=name, weapon_name="", portrait=b"", kills=0, loot=False)
