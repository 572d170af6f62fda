"""An enemy's threat: contours of the chance that he reaches each place next turn."""

from game.core.battle import AnyBattle, AnyFigure
from game.core.board import inches
from game.core.cards import percent
from game.core.ruleset import AnyRules
from game.scene.board.marks import Overlay
from game.ui.parts.battle.surveyor import Surveyor, survey

_MOST_CONTOURS = 4
_WORTH_DRAWING = 0.05


def threat_of(
    rules: AnyRules, battle: AnyBattle, figure: AnyFigure, surveyor: Surveyor | None = None
) -> Overlay | None:
    """None if he threatens nowhere, and until the `surveyor` has his survey."""
    levels = rules.threat(battle, figure)
    likely = [level for level in levels if level[1] >= _WORTH_DRAWING] or list(levels[:1])
    if not likely:
        return None
    likely = likely[:: -(-len(likely) // _MOST_CONTOURS)]
    made = (surveyor.get if surveyor else survey)(battle, figure.id, likely[-1][0], likely[0][0])
    labels = tuple((far, f"Reach {inches(far)}: {percent(chance)}") for far, chance in likely)
    return Overlay(made.field, labels, threat=True) if made else None


class Threats:
    """Gives the same overlay from frame to frame, so that it is not drawn again."""

    def __init__(self, surveyor: Surveyor) -> None:
        self._surveyor = surveyor
        self._last: tuple[AnyBattle, int, Overlay] | None = None

    def of(self, rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> Overlay | None:
        if self._last and self._last[0] is battle and self._last[1] == figure.id:
            return self._last[2]
        if threat := threat_of(rules, battle, figure, self._surveyor):
            self._last = battle, figure.id, threat
        return threat
