"""Which way a figure faces."""

from game.core.battle import AnyBattle, AnyFigure
from game.core.geometry import distance
from game.scene.board.placing import Placing


def at_rest(battle: AnyBattle, figure: AnyFigure) -> Placing:
    """How he stands or lies when nothing is happening to him."""
    pose = "fallen" if figure.fallen or figure.fate == "senseless" else "stand"
    return Placing(figure.at, pose, facing_of(battle, figure))


def way_he_fell(figure: AnyFigure) -> int:
    return 1 if figure.id % 2 else -1


def facing_of(battle: AnyBattle, figure: AnyFigure) -> int:
    """Towards his nearest foe, or else the middle of the board. The fallen never turn over."""
    if figure.fallen or figure.fate == "senseless":
        return way_he_fell(figure)
    foes = [foe.at for foe in battle.fighters(1 - figure.side)]
    x = min(foes, key=lambda at: distance(at, figure.at))[0] if foes else figure.at[0]
    way = (x - figure.at[0]) or (battle.setup.board.width / 2 - x)
    return (1 if way >= 0 else -1) * (-1 if figure.fate == "fleeing" else 1)
