"""An enemy's threat: contours of the chance that he reaches each place next turn."""

from game.analysis.reach import field_of
from game.core.battle import AnyBattle, AnyFigure
from game.core.board import inches
from game.core.cards import percent
from game.core.routes import Router
from game.core.ruleset import AnyRules
from game.scene.board.marks import Overlay

_MOST_CONTOURS = 4
_WORTH_DRAWING = 0.05


def threat_of(rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> Overlay | None:
    levels = rules.threat(battle, figure)
    likely = [level for level in levels if level[1] >= _WORTH_DRAWING] or list(levels[:1])
    if not likely:
        return None
    likely = likely[:: -(-len(likely) // _MOST_CONTOURS)]
    field = field_of(Router(battle, figure, likely[-1][0]), likely[0][0])
    labels = tuple((far, f"Reach {inches(far)}: {percent(chance)}") for far, chance in likely)
    return Overlay(field, labels, threat=True)
