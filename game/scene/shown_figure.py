"""A figure with all that a picture needs to know of him."""

from typing import NamedTuple

from game.art.figures.pictures import ICONS
from game.core.battle import AnyBattle, AnyFigure
from game.core.cards import Card
from game.core.english import without_byname
from game.core.model import Model
from game.core.ruleset import AnyRules
from game.scene.drawing import text
from game.scene.drawing.memo import Memo

_FATES = {
    "fleeing": "Fleeing", "senseless": "Senseless", "dead": "Fallen", "out": "Out of it",
    "fled": "Fled", "escaped": "Away", "went-home": "Gone home",
}  # fmt: skip


class ShownFigure(NamedTuple):
    figure: AnyFigure
    card: Card
    model: Model
    photo: bytes  # his owner's own portrait of him, if any
    icons: tuple[str, ...]  # of his kit

    @staticmethod
    def of(rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> "ShownFigure":
        card, model = rules.card(battle, figure), rules.model(battle, figure)
        icons = tuple(filter(None, (icon_of(rules, word) for word in card.kit)))
        return ShownFigure(figure, card, model, battle.recruit(figure).portrait, icons)

    @property
    def status(self) -> tuple[str, ...]:
        if self.figure.fighting:
            return self.card.status
        return (_FATES[self.figure.fate],)


def shown_figures(rules: AnyRules, battle: AnyBattle) -> tuple[ShownFigure, ...]:
    return tuple(ShownFigure.of(rules, battle, figure) for figure in battle.figures)


class Cast:
    """The shown figures of the last battle asked about, which the board and the panels share."""

    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules
        self._last: Memo[tuple[ShownFigure, ...]] = Memo()

    def of(self, battle: AnyBattle) -> tuple[ShownFigure, ...]:
        return self._last.get(battle, lambda: shown_figures(self._rules, battle))


def icon_of(rules: AnyRules, kit_word: str) -> str:
    """The icon for a word of kit, or nothing if it has none.

    >>> from game.rules import rule_set
    >>> [icon_of(rule_set("erik"), word) for word in ("off-hand=axe", "mounted", "luck")]
    ['axe', 'horse', '']
    """
    word = "horse" if kit_word == "mounted" else rules.shape_of(kit_word.rpartition("=")[2])
    return word if word in ICONS else ""


def known_as(name: str) -> str:
    """What his friends call him.

    >>> known_as("Fulk the Landlord"), known_as("Big Sven"), known_as("Thrall 2")
    ('Fulk', 'Sven', 'Thrall 2')
    """
    last = without_byname(name).split()[-1:]
    return last[0] if last and not last[0].isdigit() else name


def short_name(name: str, width: int, style: text.Style) -> str:
    """The whole name, unless only the short one will fit. Lettering may shrink a little."""
    if text.width(name, style) > width and text.width(known_as(name), style) <= 1.2 * width:
        return known_as(name)
    return name
