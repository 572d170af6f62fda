"""The buttons beside the board."""

from functools import partial
from typing import TYPE_CHECKING

from game.core.actions import Aim
from game.core.questions import Question
from game.scene.drawing.boxes import Box
from game.ui.screens.battle.actions import ActionLine

if TYPE_CHECKING:
    from game.ui.screens.battle.screen import BattleScreen
    from game.ui.toolkit.widgets import Ui

SPEEDS = (0.5, 1.0, 2.0, 4.0)


def draw_buttons(ui: "Ui", screen: "BattleScreen", box: Box) -> None:
    top, actions, tools, pace = box.rows(5, 4, 4, 4, gap=6)
    question = screen.flow.asking
    if question and not screen.up_to_date:
        # Whoever presses a key to skip must not find that it has played his turn.
        _watching(ui, screen, top, actions)
        ui.key("E", screen.skip)
        ui.key("M", screen.open_actions)
    elif question and question.phase:
        _phase(ui, screen, question, top, actions)
    elif question:
        _options(ui, screen, top, actions)
    elif screen.match.battle.result and not screen.playback.busy:
        ui.button(top.union(actions), "Result", screen.show_result, "Space", primary=True)
    else:
        _watching(ui, screen, top, actions)
    _tools(ui, screen, tools)
    _pace(ui, screen, pace)


def _watching(ui: "Ui", screen: "BattleScreen", top: Box, row: Box) -> None:
    paused = screen.playback.paused
    ui.button(top if paused else top.union(row), "Skip", screen.skip, "Space")
    if paused:
        ui.button(row, "Step", screen.step, ".")


def _phase(ui: "Ui", screen: "BattleScreen", question: Question, top: Box, row: Box) -> None:
    flow, actions = screen.flow, [screen.match.rules.actions[verb] for verb in question.verbs]
    aims = {action.aim for action in actions}
    if Aim.ZONE in aims:
        ui.button(top.union(row), "Accept the line-up", flow.finish, "Space", primary=True)
        return
    moving = Aim.ROUTE in aims
    if moving or any(action.attack for action in actions):
        gold, end = top.columns(1.6, 1, gap=6)
        label = "Advance all" if moving else "Attack all"
        ui.button(gold, label, partial(flow.finish, True), "Space", primary=True)
        ending = "End moves" if moving and end.units[0] >= 160 else "Done"
        ui.button(end, ending, flow.finish, "E")
    else:
        ui.button(top, "Carry on", flow.finish, "Space", primary=True)
        ui.key("E", flow.finish)
    lines = screen.action_lines()
    _keys(ui, lines)
    best = max(lines, key=lambda line: line.prominence)
    if best.prominence:
        own, row = row.columns(1.4, 1, gap=6)
        ui.button(own, best.label, best.take, best.key, lit=best.lit)
    ui.button(row, "Actions", screen.open_actions, "M")


def _keys(ui: "Ui", lines: list[ActionLine]) -> None:
    """The key of what he cannot do says why."""
    for line in sorted(lines, key=lambda line: bool(line.refusal))[::-1]:
        if line.key:
            ui.key(line.key, partial(ui.app.notify, line.refusal) if line.refusal else line.take)


def _options(ui: "Ui", screen: "BattleScreen", top: Box, row: Box) -> None:
    """A question with few answers: the usual one, and the rest below it."""
    first, *rest = sorted(screen.action_lines(), key=lambda line: bool(line.refusal))
    if first.futile and (safe := [line for line in rest if not (line.refusal or line.futile)]):
        rest.remove(safe[-1])
        first, rest = safe[-1], [first, *rest]
    _keys(ui, [first, *rest])
    ui.button(top, first.label, first.take, "Space", primary=True)
    if len(rest) == 1:
        ui.button(row, rest[0].label, rest[0].take, rest[0].key, disabled=rest[0].refusal)
    else:
        picked = next((line.label for line in rest if line.lit), "")
        ui.button(row, picked or "Something else", screen.open_actions, "M", lit=bool(picked))


def _tools(ui: "Ui", screen: "BattleScreen", row: Box) -> None:
    first, hint, orders = row.columns(1, 1, 1.15, gap=6)
    rolled = "" if screen.flow.can_undo else "There is nothing to take back since the last die."
    ui.button(first, "Undo", screen.undo, "U", disabled=rolled)
    idle = "" if screen.flow.asking else "Nobody is waiting for you."
    if screen.flow.asking and screen.up_to_date and screen.playback.busy:
        ui.key("H", screen.hint)
        ui.button(hint, "Skip", screen.skip, "/")
    else:
        ui.key("/", screen.skip)
        ui.button(hint, "Hint", screen.hint, "H", disabled=idle, lit=screen.awaiting_hint)
    ui.button(orders, "Orders", screen.open_orders, "O")


def _pace(ui: "Ui", screen: "BattleScreen", row: Box) -> None:
    playback, speed = screen.playback, ui.app.settings.speed
    faster = next((value for value in SPEEDS if value > speed), SPEEDS[0])
    ui.key(".", screen.step)
    ui.key("Backspace", screen.skip)
    first, second, third = row.columns(1.1, 1, 1, gap=6)
    ui.button(first, "Play" if playback.paused else "Pause", screen.pause, "Z", lit=playback.paused)
    ui.button(second, f"×{speed:g}", lambda: ui.app.change(speed=faster), "V")
    ui.button(third, "Tape", screen.view.toggle_tape, "T", lit=screen.view.measuring)
