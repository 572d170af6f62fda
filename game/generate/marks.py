"""What men and bands weigh, in marks: tenths of a unit of log-odds.

Six men of rank 2 with the starting gear weigh nothing. tools/fit_marks.py fits the table.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct

from game.core.setup import Side
from game.generate.arithmetic import exp, log
from game.generate.data import table
from game.generate.goals import USUAL_BAND
from game.generate.men import STARTING_GEAR, gear_in, man_words
from game.rules import LAUNCHERS, rule_set
from game.rules.bx.warrior import modifier

_USUAL_ERIK, _HIT_POINTS_A_DIE = 7, 4.5
_SURE_TO_HIT = 12  # more ERIK than this only makes him harder to kill
_SCORES = ("str", "dex")


class Marks(Struct, frozen=True):
    """One rule set's table."""

    numbers: float  # a band's marks for each unit of the logarithm of its size
    traits: dict[str, float]  # a man's marks for each unit of a trait
    goals: dict[str, float]  # what the goal is worth to the attacker
    ventures: dict[str, float]  # what else a venture is worth to the first side


@cache
def marks_table() -> dict[str, Marks]:
    return table("marks", dict[str, Marks])


def traits(rules: str, words: str) -> dict[str, float]:
    """What a man's words say of him, as amounts that the table prices."""
    kit = rule_set(rules).read(words).words
    pairs = (word.partition("=") for word in kit)
    numbers = {name: int(value) for name, _, value in pairs if value.lstrip("-").isdigit()}
    found = {word: 1.0 for word in kit if "=" not in word}
    if any(word.startswith("off-hand=") for word in kit):
        found["off-hand"] = 1
    if LAUNCHERS & set(kit):
        found["shoots"] = 1
    if rules == "erik":
        erik = numbers.get("erik", _USUAL_ERIK)
        return found | {"erik": min(erik, _SURE_TO_HIT), "log-erik": log(erik)}
    level = numbers.get("level", numbers.get("hd", 1))
    found["log-level"] = log(max(level, 0.5))
    found["log-hp"] = log(numbers.get("hp", _HIT_POINTS_A_DIE * max(level, 0.5)))
    found |= {score: modifier(numbers.get(score, 10)) for score in _SCORES}
    found["plus"] = numbers.get("plus", 0)
    found["morale"] = numbers.get("morale", 8) - 8
    if "hd" in numbers:
        found["monster"] = 1
        found["hide"] = 9 - numbers.get("ac", 9)
    for word in kit:
        if word.startswith("damage=d"):
            found["log-damage"] = log(int(word.removeprefix("damage=d")) / 6)
    return found


def par_words(rules: str) -> str:
    return man_words(rules, 2, gear_in(rules, STARTING_GEAR))


@lru_cache(maxsize=4096)
def _priced(rules: str, words: str) -> float:
    prices, marks = marks_table()[rules].traits, 0.0
    for trait, amount in traits(rules, words).items():
        marks += prices.get(trait, 0) * amount
    return marks


def man_weight(rules: str, words: str) -> float:
    """About what he adds to a band of six, in place of a man of rank 2 with the starting gear."""
    return _priced(rules, words) - _priced(rules, par_words(rules))


@lru_cache(maxsize=4096)
def _worth_in_men(rules: str, words: str) -> float:
    return exp(USUAL_BAND * man_weight(rules, words) / marks_table()[rules].numbers)


def band_weight(rules: str, men: Iterable[str]) -> float:
    """The weight of a band of any size, from each man's words."""
    worth = 0.0
    for words in men:
        worth += _worth_in_men(rules, words)
    return marks_table()[rules].numbers * log(worth / USUAL_BAND)


def words_of(rules: str, side: Side) -> list[str]:
    """Each man's words under these rules, whichever they were written for."""
    return [" ".join(rule_set(rules).kit_of(recruit).words) for recruit in side.recruits]


def side_weight(rules: str, side: Side) -> float:
    return band_weight(rules, words_of(rules, side))


def handicap(rules: str, goal: str) -> float:
    """What a goal is worth to the attacker."""
    return marks_table()[rules].goals.get(goal, 0)
