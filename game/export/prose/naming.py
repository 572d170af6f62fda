"""Calls each figure by name, or "he" or "she" where that can mean nobody else."""

import re
from collections import Counter
from collections.abc import Mapping
from string import Formatter
from typing import NamedTuple

from game.core.battle import NOBODY, AnyBattle
from game.core.english import capital, in_words, listed, the, without_byname
from game.saga.pronouns import name_of

MOST_NAMES = 3  # in a list; more are counted


class Who(NamedTuple):
    """One figure or several of a side, as the value of a blank."""

    figures: tuple[int, ...]


def who(*figures: int) -> Who:
    return Who(tuple(dict.fromkeys(figures)))


def short_names(battle: AnyBattle) -> list[str]:
    """Each name without its byname, unless another figure would then have the same."""
    short = [without_byname(figure.name) for figure in battle.figures]
    uses = Counter(short)
    return [s if uses[s] == 1 else f.name for s, f in zip(short, battle.figures, strict=True)]


def as_card(words: str, battle: AnyBattle, actor: int = NOBODY, target: int = NOBODY) -> str:
    """A line of the saga, with blanks again where it names its figures and the sides."""
    blanks = {side.name: f"{{side{n}}}" for n, side in enumerate(battle.setup.sides)}
    for role, figure in (("target", target), ("actor", actor)):
        if figure != NOBODY:
            blanks[battle.figures[figure].name] = f"{{{role}}}"
    names = "|".join(map(re.escape, sorted(filter(None, blanks), key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({names})(?!\w)", words)
    card = "".join(
        blanks[part] if place % 2 else part.replace("{", "{{").replace("}", "}}")
        for place, part in enumerate(parts)
    )
    return re.sub(r"^\{actor\} ", "{actor:he} ", card)


class Naming:
    """Fills one sentence after another. The head of assets/prose.toml explains the blanks."""

    def __init__(self, battle: AnyBattle) -> None:
        self._battle, self._short = battle, short_names(battle)
        self._names = [name_of(battle, figure) for figure in battle.figures]
        self._sides = {f"side{n}": the(side.name) for n, side in enumerate(battle.setup.sides)}
        self._introduced: set[int] = set()
        self._in_a_list: set[int] = set()  # a pronoun would not pick one of these out
        self._before: set[int] = set()  # those in the last sentence
        self._now: set[int] = set()

    def forget(self) -> None:
        """No pronoun reaches back past here."""
        self._now = set()

    def sentence(self, card: str, blanks: Mapping[str, object]) -> str:
        self._before, self._now = self._now, set()
        values, parts = {**self._sides, **blanks}, []
        for words, name, case, _ in Formatter().parse(card):
            value = values[name] if name else ""
            if isinstance(value, Who):
                value = self._call(value, case or "", blanks.get("actor"))
            parts += [words, str(value)]
        return capital("".join(parts))

    def _call(self, them: Who, case: str, subject: object) -> str:
        figure = them.figures[0]
        if len(them.figures) > MOST_NAMES:
            band = self._sides[f"side{self._battle.figures[figure].side}"]
            return f"{in_words(len(them.figures))} of {band}"
        name = self._names[figure]
        # The object of a verb cannot be its subject, who would be "himself".
        ruled_out = subject.figures if case == "him" and isinstance(subject, Who) else ()
        plain = case and len(them.figures) == 1 and self._is_plain(figure, ruled_out)
        plain = plain and figure not in self._in_a_list
        self._now.update(them.figures)
        if len(them.figures) > 1:
            self._in_a_list.update(them.figures)
        else:
            self._in_a_list.discard(figure)
        if plain or case == "own":
            return {"he": name.he, "him": name.him}.get(case, name.his)
        return listed([self._name(each) for each in them.figures]) + "'s" * (case == "his")

    def _is_plain(self, figure: int, ruled_out: tuple[int, ...]) -> bool:
        in_mind = self._now if figure in self._now else self._now | self._before
        alike = {n for n in in_mind if self._names[n].woman == self._names[figure].woman}
        return alike - set(ruled_out) == {figure}

    def _name(self, number: int) -> str:
        figure = self._battle.figures[number]
        name = self._short[number] if number in self._introduced else figure.name
        self._introduced.add(number)
        if any(other.name == figure.name for other in self._battle.side(1 - figure.side)):
            return f"{name} of {self._sides[f'side{figure.side}']}"
        return name
