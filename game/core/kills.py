"""The one count of kills."""

from game.core.battle import NOBODY, AnyBattle, AnyFigure


def killer(figure: AnyFigure) -> int:
    """Who has him as a kill: whoever harmed him last, if he is dead or out. Else NOBODY."""
    return figure.hurt_by if figure.fallen else NOBODY


def kills_by(battle: AnyBattle, figure: AnyFigure) -> list[int]:
    """The figures that count as his kills."""
    return [other.id for other in battle.figures if killer(other) == figure.id]
