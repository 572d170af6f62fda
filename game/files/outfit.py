"""Changing a figure's words, one at a time, under any rule set."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from game.core.battle import AnyBattle, AnyFigure
from game.core.board import Board
from game.core.cards import Rating, Slot
from game.core.deployment import muster
from game.core.english import capital
from game.core.errors import BadInput
from game.core.model import Paint
from game.core.ruleset import AnyRules
from game.core.setup import Recruit, Setup, Side
from game.core.table import SetupTable
from game.files.figures import standard_kit
from game.files.recruiting import roll_ratings

Words = tuple[str, ...]


def words_of(rules: AnyRules, recruit: Recruit) -> Words:
    kit = rules.kit_of(recruit)
    return (*kit.words, *kit.table_words())


def checked(rules: AnyRules, words: Iterable[str]) -> Words:
    """The words in their standard order, or BadInput if no such figure can be enlisted."""
    kit = standard_kit(rules, " ".join(words))
    strengths(rules, kit)
    return tuple(kit.split())


@lru_cache(maxsize=1024)
def _extremes(rules: AnyRules, kit: str) -> tuple[object, ...]:
    """His profile if every die showed its lowest face, and its highest."""
    tables = SetupTable(lambda n, _: (1,) * n), SetupTable(lambda n, sides: (sides,) * n)
    return tuple(rules.enlist(it, rules.read(kit), rules.settle_switches({})) for it in tables)


def strengths(rules: AnyRules, kit: str) -> tuple[int, int]:
    """The least and the most strength that the dice could give him."""
    least, most = (rules.strength(profile)[1] for profile in _extremes(rules, kit))
    return least, most


def strength_of(rules: AnyRules, recruit: Recruit) -> tuple[int, int]:
    return strengths(rules, " ".join(words_of(rules, recruit)))


def span(least: int, most: int) -> str:
    """
    >>> span(7, 7), span(4, 10)
    ('7', '4–10')
    """
    return str(least) if least == most else f"{least}–{most}"


def _allowed(rules: AnyRules, words: Iterable[str]) -> bool:
    try:
        checked(rules, words)
    except BadInput:
        return False
    return True


def salvaged(rules: AnyRules, words: Iterable[str], needed: Words = ()) -> Words:
    """The `needed` words, and as many of the others as the rules allow with them."""
    kept, left = list(needed), list(words)
    for _ in range(2):  # one word may need another that comes after it
        for word in list(left):
            if _allowed(rules, (*kept, word)):
                kept.append(word)
                left.remove(word)
    return checked(rules, kept)


def chosen(words: Words, slot: Slot) -> Words:
    return tuple(word for word in words if word in slot.words)


def has(rules: AnyRules, words: Words, slot: Slot, word: str) -> bool:
    """Whether he has a word, written or by default."""
    if word in words or slot.most > 1 or chosen(words, slot):
        return word in words
    return _allowed(rules, (*words, word)) and checked(rules, (*words, word)) == words


def filled(rules: AnyRules, words: Words, slot: Slot, contents: Words) -> Words:
    """New contents for one slot. Earlier slots may forbid them; all else gives way to them."""
    others = [word for word in words if word not in slot.words]
    if _allowed(rules, (*others, *contents)):
        return checked(rules, (*others, *contents))
    earlier = {word for it in rules.slots[: rules.slots.index(slot)] for word in it.words}
    needed = (*(word for word in others if word in earlier), *contents)
    return salvaged(rules, (word for word in others if word not in earlier), needed)


def toggled(rules: AnyRules, words: Words, slot: Slot, word: str) -> Words:
    """Add a word at the front of its slot, or remove it if he has it."""
    now = chosen(words, slot)
    if word in now:
        return filled(rules, words, slot, tuple(other for other in now if other != word))
    return filled(rules, words, slot, (word, *now) if slot.most > 1 else (word,))


def value_of(words: Words, name: str) -> str:
    return next((w.partition("=")[2] for w in words if w.startswith(f"{name}=")), "")


def _without(words: Words, names: Iterable[str]) -> list[str]:
    prefixes = tuple(f"{name}=" for name in names)
    return [word for word in words if not word.startswith(prefixes)]


def with_value(rules: AnyRules, words: Words, name: str, value: str) -> Words:
    """Write `name=value`, or with no value leave it out."""
    return checked(rules, _without(words, [name]) + [f"{name}={value}"] * bool(value))


def ratings_of(rules: AnyRules, words: Words) -> list[Rating]:
    """The ratings that a figure of his kind can have."""

    def suits(rating: Rating) -> bool:
        rest = _without(words, [rating.name])
        tried = (rating.least, rating.most)
        return any(_allowed(rules, (*rest, f"{rating.name}={value}")) for value in tried)

    return [it for it in rules.ratings if value_of(words, it.name) or suits(it)]


def unrolled(rules: AnyRules, words: Words) -> Words:
    """His words without the ratings that each battle would then roll afresh."""
    return checked(rules, _without(words, (it.name for it in rules.ratings if it.default is None)))


def rerolled(rules: AnyRules, words: Words, random: Random) -> Words:
    """Every rating that dice can decide, rolled afresh. A roll that he may not have is ignored."""
    words = unrolled(rules, words)
    for rating in rules.ratings:
        if rating.dice:
            total = sum(random.randint(1, 6) for _ in range(rating.dice))
            with suppress(BadInput):
                words = with_value(rules, words, rating.name, str(total))
    return tuple(roll_ratings(rules, " ".join(words), random).split())


def lone_figure(rules: AnyRules, recruit: Recruit, leader: bool) -> tuple[AnyBattle, AnyFigure]:
    """A battle in which he stands alone, since a rule set describes only figures in a battle."""
    return _lone_figure(rules, words_of(rules, recruit), recruit.name, recruit.paint, leader)


@lru_cache(maxsize=128)
def _lone_figure(
    rules: AnyRules, words: Words, name: str, paint: Paint, leader: bool
) -> tuple[AnyBattle, AnyFigure]:
    him = Recruit(name, " ".join(words), {rules.name: " ".join(words)}, paint, at=(300, 300))
    sides = Side("", (him,)), Side("", (replace(him, at=(900, 900)),))
    battle = muster(rules, Setup("", rules.name, Board(), sides), 0)
    return battle, replace(battle.figures[0], leader=leader)


def facts_of(rules: AnyRules, recruit: Recruit, leader: bool) -> list[tuple[str, str]]:
    """His strength, and the lines of his card that hold however his ratings are rolled."""
    battle, figure = lone_figure(rules, recruit, leader)
    worst, best = (
        rules.card(battle, replace(figure, profile=profile)).lines
        for profile in _extremes(rules, " ".join(words_of(rules, recruit)))
    )
    name = rules.strength_name
    sure = [line for line in worst if line in best and line[0].lower() != name.lower()]
    return [(capital(name), span(*strength_of(rules, recruit))), *sure]


def caption(word: str) -> str:
    """
    >>> caption("mail-vest"), caption("off-hand=dagger"), caption("plus=1")
    ('Mail vest', 'Dagger', 'Plus 1')
    """
    return word.removeprefix("off-hand=").replace("-", " ").replace("=", " ").capitalize()
