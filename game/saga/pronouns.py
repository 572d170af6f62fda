"""He or she: a figure's name that knows its pronouns, for any text with blanks.

>>> "{who} drops {who.his} axe. {who.He} blames {who.himself}.".format(who=Name("Aud", True))
'Aud drops her axe. She blames herself.'
"""

import re
import tomllib
from functools import cache
from typing import Any, Self

from game.core.battle import AnyBattle, Figure
from game.core.model import Paint, is_a_womans_name
from game.places import ASSETS

_FOR_A_WOMAN = {
    "he": "she", "him": "her", "his": "her", "himself": "herself", "man": "woman",
    "son": "daughter", "brother": "sister", "nephew": "niece",
}  # fmt: skip
_MANS_WORD = re.compile(r"\b([Hh](e|im|is|imself)|son|brother|nephew)\b")


class Name(str):
    """Its attributes are a man's words, `he` or `His`, and give the ones that fit."""

    woman: bool

    def __new__(cls, name: str, woman: bool = False) -> Self:
        self = super().__new__(cls, name)
        self.woman = woman
        return self

    def __getattr__(self, word: str) -> str:
        if word.lower() not in _FOR_A_WOMAN:
            raise AttributeError(word)
        fitting = _FOR_A_WOMAN[word.lower()] if self.woman else word
        return fitting.capitalize() if word[0].isupper() else fitting

    def fit(self, words: str) -> str:
        """Words that were written for any one figure, and speak of no other.

        >>> Name("Aud", True).fit("He hits under his ERIK.")
        'She hits under her ERIK.'
        """
        return _MANS_WORD.sub(lambda found: getattr(self, found[0]), words)


def is_woman(name: str, paint: Paint, kit: str = "") -> bool:
    """As the player chose. Failing that, a beard or the figure's first name tells."""
    if paint.sex:
        return paint.sex == "woman"
    if paint.beard:
        return False
    face = paint.face or name
    if (listed := _listed().get(face.partition(" ")[0])) is not None:
        return listed
    return is_a_womans_name(face, "saxon" if "saxon" in kit.split() else "")


def name_of(battle: AnyBattle, figure: Figure[Any]) -> Name:
    """The figure's name, with `.he`, `.him`, `.his`, `.himself`, `.He`, `.His` and `.woman`."""
    recruit = battle.recruit(figure)
    return Name(figure.name, is_woman(recruit.name, recruit.paint, recruit.kit))


@cache
def _listed() -> dict[str, bool]:
    """Whether each of the game's own given names is a woman's."""
    lists = tomllib.loads((ASSETS / "names.toml").read_text(encoding="utf-8"))
    peoples = lists["people"].values()
    listed = {name: sex == "women" for p in peoples for sex in ("men", "women") for name in p[sex]}
    return listed | dict.fromkeys(lists["other-women"], True)
