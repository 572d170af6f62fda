"""A picture of the whole battle screen, at the first move."""

from pathlib import Path

import pygame

from game.ai import computer
from game.core.actions import Aim
from game.core.errors import BadInput
from game.core.match import HUMAN, AnyMatch
from game.core.questions import Question
from game.ui.parts.battle.occasion import Occasion
from game.ui.parts.battle.play import Play
from game.ui.screens.battle.pointer import Pointer
from game.ui.screens.battle.screen import BattleScreen
from game.ui.toolkit.app import App


def take_snapshot(app: App, match: AnyMatch, path: Path, in_round: int) -> None:
    """`thrall` plays up to that round. A figure is then picked up and pointed at an enemy."""
    try:
        side = _play_to_first_move(match, in_round)
        if side is not None and match.players[side] != HUMAN:
            match.seat(side, HUMAN)
        play = Play(app, match)
        play.start()
        app.push(screen := BattleScreen(app, Occasion(play)))
        play.playback.skip()
        app.draw()
        assert screen.player
        _point_at_something(screen.player.pointer)
        app.draw()
        app.time += 1  # the pointer has rested there
        app.draw()
        with path.open("wb") as file:
            pygame.image.save(app.surface, file, path.name if path.suffix else "png")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    finally:
        app.close()


def _play_to_first_move(match: AnyMatch, in_round: int) -> int | None:
    while isinstance(question := match.question, Question):
        battle, rules = match.battle, match.rules
        offers = (
            o for n in question.figures for o in rules.offers(battle, question, battle.figures[n])
        )
        due = question.phase and battle.round >= in_round
        if due and any(o.action.aim is Aim.ROUTE and not o.refusal for o in offers):
            return question.side
        match.answer(computer("thrall", match.seed, question.side).choose(rules, battle, question))
    return None


def _point_at_something(pointer: Pointer) -> None:
    for number in pointer.undecided:
        pointer.pick(number)
        pointer.aim_next()
        aim = pointer.view.aim
        if pointer.selection and aim and pointer.selection.intent(aim, pointer.over).choice:
            return
    pointer.view.aim = None
