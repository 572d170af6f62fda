"""The one count of kills."""

from game.core.battle import NOBODY, AnyBattle, AnyFigure


def killer(figure: AnyFigure) -> int:
    """Who has him as a kill: whoever harmed him last, if he is dead or out. Else NOBODY."""
    return figure.hurt_by if figure.fallen else NOBODY


def kills_by(battle: AnyBattle, figure: AnyFigure) -> list[int]:
    """The figures that count as his kills."""
    return [other.id for other in battle.figures if killer(other) == figure.id]


def not_earned(figure: AnyFigure) -> str:
    """The battle's mark for a figure who fell by the umpire's word (T13)."""
    return f"ruled-down-{figure.id}"


def kills_earned(battle: AnyBattle, figure: AnyFigure) -> list[int]:
    """Those of his kills that go on his record."""
    kills = kills_by(battle, figure)
    return [number for number in kills if not_earned(battle.figures[number]) not in battle.marks]
