"""A choice, shown on the board."""

from game.analysis.play_outs import Fork
from game.art.studio import Studio
from game.core.battle import NOBODY
from game.core.board import Point
from game.core.contact import nearest_first
from game.core.questions import Choice
from game.core.ruleset import AnyRules
from game.scene.battle_scene import Scene
from game.scene.board.framing import framing
from game.scene.board.marks import Ghost, Marks, Tip
from game.scene.board.recap import Attack, Recap
from game.scene.drawing import furniture
from game.scene.drawing.boxes import Box
from game.scene.frame import Frame
from game.ui.toolkit.widgets import Ui

_BORDER = 8


class ChoiceBoard:
    """Both choices of a fork get the same view, so that they can be compared."""

    def __init__(self, rules: AnyRules, studio: Studio) -> None:
        self._scene = Scene(rules, studio)

    def draw(self, ui: Ui, box: Box, fork: Fork, choice: Choice | None) -> None:
        board, view = fork.battle.setup.board, box.inset(_BORDER)
        camera = framing(board, view, _places(fork))
        size = (round(camera.length(length)) for length in (board.width, board.height))
        view = view.centred(*(pixels / ui.scale for pixels in size))
        ui.plate(view.inset(-_BORDER), furniture.FRAME._replace(radius=5))
        camera = framing(board, view, _places(fork))
        frame, marks = Frame.of(fork.battle), _marks(fork, choice)
        self._scene.draw_board(ui.surface, camera, frame, marks, ui.scale)


def _places(fork: Fork) -> list[Point]:
    figures, man = fork.battle.figures, fork.battle.figures[fork.figure]
    places = [
        man.at,
        *(foe.at for foe in nearest_first(man, fork.battle.fighters(1 - man.side))[:2]),
    ]
    for choice in filter(None, (fork.made, fork.other)):
        places += choice.path
        if choice.target != NOBODY:
            places.append(figures[choice.target].at)
    return places


def _marks(fork: Fork, choice: Choice | None) -> Marks:
    man = fork.battle.figures[fork.figure]
    if choice and choice.path:
        trail, ghost = (man.side, (man.at, *choice.path)), Ghost(man.id, choice.path[-1])
        return Marks(man.id, trails=(trail,), ghost=ghost)
    if choice and choice.target != NOBODY:
        target = fork.battle.figures[choice.target]
        aim = Recap(man.side, attacks=(Attack(man.id, target.id, man.at, target.at, True),))
        # In a melee the figures hide the arrow, so the target is named too.
        return Marks(man.id, target.id, recap=aim, tip=Tip(target.at, target.name))
    return Marks(man.id)
