"""The buttons beside the board."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from game.core.actions import Aim
from game.core.questions import Question
from game.ui.battle.dialogs import ActionsDialog
from game.ui.controls import Action
from game.ui.layout import Box

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen
    from game.ui.widgets import Ui

SPEEDS = (0.5, 1.0, 2.0, 4.0)


@dataclass(frozen=True)
class ActionLine:
    """One thing that a figure might do, as a button."""

    label: str
    key: str
    take: Action
    refusal: str = ""
    note: str = ""
    lit: bool = False


def draw_buttons(ui: "Ui", screen: "BattleScreen", box: Box) -> None:
    top, actions, tools, pace = box.rows(5, 4, 4, 4, gap=6)
    question = screen.flow.asking
    if question and question.phase:
        _phase(ui, screen, question, top, actions)
    elif question:
        _options(ui, screen, top, actions)
    elif screen.match.battle.result and not screen.playback.busy:
        ui.button(top.union(actions), "Result", screen.show_result, "Space", primary=True)
    else:
        ui.button(top.union(actions), "Skip", screen.skip, "Space")
    _tools(ui, screen, tools)
    _pace(ui, screen, pace)


def _phase(ui: "Ui", screen: "BattleScreen", question: Question, top: Box, row: Box) -> None:
    flow, actions = screen.flow, [screen.match.rules.actions[verb] for verb in question.verbs]
    aims = {action.aim for action in actions}
    if Aim.ZONE in aims:
        ui.button(top.union(row), "Accept the line-up", flow.finish, "Space", primary=True)
        return
    moving = Aim.ROUTE in aims
    if moving or any(action.attack for action in actions):
        label = "Advance all" if moving else "Attack all"
        ui.button(top, label, partial(flow.finish, True), "Space", primary=True)
    else:
        ui.button(top, "Carry on", flow.finish, "Space", primary=True)
    lines = screen.action_lines()
    for line in reversed(lines):
        if line.key and not line.refusal:
            ui.key(line.key, line.take)
    end, more = row.columns(1, 1, gap=6)
    ui.button(end, "End moves" if moving else "End turn", flow.finish, "E")
    picked = next((line.label for line in lines if line.lit), "")
    show = partial(screen.open, ActionsDialog)
    ui.button(more, picked or "Actions", show, "M", lit=bool(picked))


def _options(ui: "Ui", screen: "BattleScreen", top: Box, row: Box) -> None:
    """A question with few answers: the usual one, and the rest below it."""
    first, *rest = sorted(screen.action_lines(), key=lambda line: bool(line.refusal))
    ui.key(first.key, first.take)
    ui.button(top, first.label, first.take, "Space", primary=True)
    for line in reversed(rest):
        if line.key and not line.refusal:
            ui.key(line.key, line.take)
    if len(rest) == 1:
        ui.button(row, rest[0].label, rest[0].take, rest[0].key, disabled=rest[0].refusal)
    else:
        ui.button(row, "Something else", partial(screen.open, ActionsDialog), "M")


def _tools(ui: "Ui", screen: "BattleScreen", row: Box) -> None:
    first, hint, orders = row.columns(1, 1, 1.15, gap=6)
    rolled = "" if screen.flow.can_undo else "Dice have been rolled since the last choice."
    ui.button(first, "Undo", screen.undo, "U", disabled=rolled)
    idle = "" if screen.flow.asking else "Nobody is waiting for you."
    ui.button(hint, "Hint", screen.hint, "H", disabled=idle)
    ui.button(orders, "Orders", screen.open_orders, "O")


def _pace(ui: "Ui", screen: "BattleScreen", row: Box) -> None:
    playback, speed = screen.playback, ui.app.settings.speed
    faster = next((value for value in SPEEDS if value > speed), SPEEDS[0])
    step = screen.step
    ui.key(".", step)
    ui.key("Backspace", screen.skip)
    ui.key("T", screen.view.toggle_tape)
    ui.key("V", lambda: ui.app.change(speed=faster))
    first, second, third = row.columns(1.1, 1, 1, gap=6)
    ui.button(first, "Play" if playback.paused else "Pause", screen.pause, "Z", lit=playback.paused)
    if playback.paused:
        ui.button(second, "Step", step, ".")
    else:
        ui.button(second, f"×{speed:g}", lambda: ui.app.change(speed=faster), "V")
    ui.button(third, "Tape", screen.view.toggle_tape, "T", lit=screen.view.measuring)
