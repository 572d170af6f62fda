"""The buttons beside the board."""

from functools import partial

from pygame import Rect

from game.core.actions import Aim, Explanation
from game.core.questions import Question
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.ui.parts.battle.play import Play
from game.ui.screens.battle.actions import ActionLine, height_of, runs_of, write
from game.ui.screens.battle.player import Player
from game.ui.toolkit.controls import Action
from game.ui.toolkit.widgets import Ui

SPEEDS = (0.5, 1.0, 2.0, 4.0)
_NARROWEST_NOTE = 380


def draw_buttons(ui: Ui, player: Player, box: Box, show_result: Action) -> None:
    play = player.play
    top, actions, tools, pace = box.rows(5, 4, 4, 4, gap=6)
    question = play.runner.asking
    if question and not play.up_to_date:
        # Whoever presses a key to skip must not find that it has played his turn.
        _watching(ui, player, top, actions)
        ui.key("E", player.keys.skip)
        ui.key("M", player.open_actions)
    elif question and question.phase:
        _phase(ui, player, question, top, actions)
    elif question:
        _options(ui, player, top, actions)
    elif play.match.battle.result and not play.playback.busy:
        ui.button(top.union(actions), "Result", show_result, "Space", primary=True)
    else:
        _watching(ui, player, top, actions)
    _tools(ui, player, tools)
    _pace(ui, play, pace)
    ui.key("Backspace", player.keys.skip)


def _watching(ui: Ui, player: Player, top: Box, row: Box) -> None:
    play = player.play
    paused = play.playback.paused
    ui.button(top if paused else top.union(row), "Skip", player.keys.skip, "Space")
    if paused:
        ui.button(row, "Step", play.step, ".")


def _phase(ui: Ui, player: Player, question: Question, top: Box, row: Box) -> None:
    keys, actions = player.keys, [player.play.match.rules.actions[verb] for verb in question.verbs]
    aims = {action.aim for action in actions}
    if Aim.ZONE in aims:
        ui.button(top.union(row), "Accept the line-up", keys.end, "Space", primary=True)
        return
    moving = Aim.ROUTE in aims
    if moving or any(action.attack for action in actions):
        gold, end = top.columns(1.6, 1, gap=6)
        label = "Advance all" if moving else "Attack all"
        ui.button(gold, label, keys.do_the_obvious, "Space", primary=True)
        explain = partial(_the_obvious, player, moving)
        _explain(
            ui, ActionLine(label, "Space", keys.do_the_obvious, "", explain=explain), gold, top
        )
        ending = "End moves" if moving and end.units[0] >= 160 else "Done"
        ui.button(end, ending, keys.end, "E")
    else:
        ui.button(top, "Carry on", keys.end, "Space", primary=True)
        ui.key("E", keys.end)
    lines = player.action_lines()
    _keys(ui, lines)
    best = max(lines, key=lambda line: line.prominence)
    if best.prominence:
        own, row = row.columns(1.4, 1, gap=6)
        ui.button(own, best.label, best.take, best.key, lit=best.lit)
        _explain(ui, best, own, top)
    ui.button(row, "Actions", player.open_actions, "M")


def _the_obvious(player: Player, moving: bool) -> Explanation:
    selection = player.selection
    reserve = selection and selection.rules.card(selection.battle, selection.figure).reserve
    cost = "The rest of this phase."
    if reserve and reserve.left:
        cost += f" It may spend {reserve.label.lower()}."
    if moving:
        effect = "All who have yet to move make for the nearest enemy, a shot or the goal."
        return Explanation(effect, cost, "Point at an enemy to see the odds of a charge.")
    effect = "All who have yet to act attack the nearest enemy that they could hit."
    return Explanation(effect, cost, "Point at a target to see each man's.")


def _explain(ui: Ui, line: ActionLine, button: Box, top: Box) -> None:
    """While an action's button is pointed at or has the focus, its words go above the `top` row."""
    pointed = ui.pointer is not None and button.collidepoint(ui.pointer)
    if not (pointed or ui.controls.focus == (line.label, 0)):
        return
    paragraphs, margin = runs_of(ui, line, 19), ui.px(14)
    width = max(top.width, ui.px(_NARROWEST_NOTE))
    note = Rect(0, 0, width, height_of(paragraphs, width - 2 * margin) + 2 * margin)
    note = note.move_to(bottomright=(top.right, top.y - ui.px(6))).clamp(ui.window)
    text.cover(ui.surface, note)
    ui.plate(note, furniture.PARCHMENT._replace(rim=palette.GOLD))
    write(ui, note.inflate(-2 * margin, -2 * margin), paragraphs)


def _keys(ui: Ui, lines: list[ActionLine]) -> None:
    """Give each action its key. That of a refused action tells the player why."""
    for line in sorted(lines, key=lambda line: bool(line.refusal))[::-1]:
        if line.key:
            ui.key(line.key, partial(ui.app.notify, line.refusal) if line.refusal else line.take)


def _options(ui: Ui, player: Player, top: Box, row: Box) -> None:
    """A question with few answers: the usual one, and the rest below it."""
    first, *rest = sorted(player.action_lines(), key=lambda line: bool(line.refusal))
    if first.futile and (safe := [line for line in rest if not (line.refusal or line.futile)]):
        rest.remove(safe[-1])
        first, rest = safe[-1], [first, *rest]
    _keys(ui, [first, *rest])
    ui.button(top, first.label, first.take, "Space", primary=True)
    _explain(ui, first, top, top)
    if len(rest) == 1:
        ui.button(row, rest[0].label, rest[0].take, rest[0].key, disabled=rest[0].refusal)
        _explain(ui, rest[0], row, top)
    else:
        picked = next((line.label for line in rest if line.lit), "")
        ui.button(row, picked or "Something else", player.open_actions, "M", lit=bool(picked))


def _tools(ui: Ui, player: Player, row: Box) -> None:
    play = player.play
    first, hint, orders = row.columns(1, 1, 1.15, gap=6)
    rolled = "" if play.runner.can_undo else "There is nothing to take back since the last die."
    ui.button(first, "Undo", player.undo, "U", disabled=rolled)
    idle = "" if play.runner.asking else "Nobody is waiting for you."
    if play.runner.asking and play.up_to_date and play.playback.busy:
        ui.key("H", player.hint)
        ui.button(hint, "Skip", player.keys.skip, "/")
    else:
        ui.key("/", player.keys.skip)
        ui.button(hint, "Hint", player.hint, "H", disabled=idle, lit=player.awaiting_hint)
    ui.button(orders, "Orders", player.open_orders, "O")


def _pace(ui: Ui, play: Play, row: Box) -> None:
    playback, speed = play.playback, ui.app.settings.speed
    faster = next((value for value in SPEEDS if value > speed), SPEEDS[0])
    ui.key(".", play.step)
    first, second, third = row.columns(1.1, 1, 1, gap=6)
    ui.button(first, "Play" if playback.paused else "Pause", play.pause, "Z", lit=playback.paused)
    ui.button(second, f"×{speed:g}", lambda: ui.app.change(speed=faster), "V")
    ui.button(third, "Tape", play.view.toggle_tape, "T", lit=play.view.measuring)
