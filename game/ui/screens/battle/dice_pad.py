"""Taking each roll of real dice from the table."""

from functools import partial
from math import ceil

from game.art.requests import DIE_SIDES
from game.core.battle import NOBODY
from game.core.match import AnyMatch
from game.core.questions import Choice, Throw
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.layout import Layout
from game.ui.parts.battle.play import Play
from game.ui.parts.real_dice import choose_dice
from game.ui.toolkit.controls import Action
from game.ui.toolkit.widgets import Ui

_KEYS = "1234567890QWERTYUIOP"  # the keyboard's top two rows are a d20
_COLOURS = {0: "red", 1: "blue", NOBODY: "bone"}
_STAND_INS = {
    2: "A coin will do.",
    3: "Halve a d6, rounding up.",
    100: "Two d10: tens, then units.",
}
_PURPOSES = {
    "attack": "to hit",
    "spectacle": "for a spectacular event",
    "start": "to see who starts",
    "who-moves": "to see who moves first",
    "move": "to move",
    "cross": "to get over",
    "shield": "for the shield",
    "parry": "to parry",
    "break": "to see if the guard breaks",
    "breakage": "to see if the weapon breaks",
    "which-weapon": "to see which weapon jars",
    "location": "to see where it lands",
    "critical": "for critical damage",
    "dying": "to stay alive",
    "ancestors": "for the ancestors' gift",
    "save": "to save against spells",
    "mend": "to mend",
    "horns": "for the horns",
    "knockout": "for the rounds out cold",
}


def request(match: AnyMatch, throw: Throw) -> str:
    """Who throws which dice, and why."""
    battle = match.battle
    who = "Anybody"
    if throw.figure != NOBODY:
        who = battle.figures[throw.figure].name
    elif throw.side != NOBODY:
        who = battle.setup.sides[throw.side].name
    purpose = _PURPOSES.get(throw.why, f"for {throw.why.replace('-', ' ')}")
    if (foe := target_of(match, throw)) != NOBODY:
        purpose += f" {battle.figures[foe].name}"
    dice = f"{throw.count}d{throw.sides}" if throw.count > 1 else f"a d{throw.sides}"
    return f"{who}: roll {dice} {purpose} ({throw.rule})."


def target_of(match: AnyMatch, throw: Throw) -> int:
    """Whom an attack roll is against, if it comes straight from a choice."""
    latest = match.record.pending[-1:]
    if throw.why == "attack" and latest and isinstance(choice := latest[0], Choice):
        return choice.target if choice.figure == throw.figure else NOBODY
    return NOBODY


class DicePad:
    """Takes the roll that a battle is waiting for, by one press for each die."""

    def __init__(self, play: Play, undo: Action) -> None:
        self.play, self.undo = play, undo
        self.faces: list[int] = []  # entered so far

    def press(self, face: int) -> None:
        if not (throw := self.play.throw):
            return
        count, sides = _entered_as(throw)
        if face > sides:
            self.play.app.notify(f"A d{sides} has no {face}.")
            return
        self.play.playback.skip()
        self.faces.append(face)
        if len(self.faces) == count:
            faces = tuple(self.faces)
            if throw.sides == 100:
                faces = (10 * (faces[0] % 10) + faces[1] % 10 or 100,)
            self.give(faces)

    def give(self, faces: tuple[int, ...] | None = None) -> None:
        self.faces = []
        self.play.match.throw(faces)
        self.play.runner.changed()

    def rub_out(self) -> None:
        if self.faces:
            self.faces.pop()
        else:
            self.undo()

    def draw(self, ui: Ui, layout: Layout, throw: Throw) -> None:
        play, sides = self.play, _entered_as(throw)[1]
        top, middle, bottom = ui.box(layout.controls).rows(3, 2, 2, gap=6)
        if play.playback.busy:
            ui.button(top, "Skip", play.playback.skip, "Space")
        else:
            ui.button(top, "Roll it for me", self.give, "Space", primary=True)
            text.cover(ui.surface, layout.sheet)
            self._draw_sheet(ui, ui.panel(ui.box(layout.sheet), furniture.PARCHMENT), throw)
        slip = self.faces or play.runner.can_undo
        nothing = "" if slip else "No die has been entered since the last choice."
        label = "Rub out" if self.faces else "Undo"
        ui.button(middle, label, self.rub_out, "Backspace", disabled=nothing)
        ui.button(bottom, "Whose dice?", partial(choose_dice, play), "D")
        for face, key in enumerate(_KEYS[: max(10, sides)], 1):
            ui.key(key, partial(self.press, face))

    def _draw_sheet(self, ui: Ui, sheet: Box, throw: Throw) -> None:
        count, sides = _entered_as(throw)
        ink = palette.INK if throw.side == NOBODY else palette.SIDE_ON_PAPER[throw.side]
        asked = f"{request(self.play.match, throw)} {_STAND_INS.get(throw.sides, '')}"
        ui.paragraph(
            sheet.cut_top(min(96, sheet.units[1] / 4), 4), asked, 25, ink, "bold", "centre"
        )
        tall = min(76, sheet.units[1] / 5)
        slots = sheet.cut_top(tall, 8).centred(count * (tall + 10), tall)
        for index, slot in enumerate(slots.columns(*[1] * count, gap=10)):
            entering = palette.GOLD if index == len(self.faces) else None
            ui.plate(slot, furniture.FELT._replace(rim=entering))
            if index < len(self.faces):
                _draw_die(ui, slot.inset(4), throw, self.faces[index])
            else:
                ui.label(
                    slot,
                    "?",
                    tall * 0.6,
                    palette.GOLD if entering else palette.DIM,
                    "title",
                    "centre",
                )
        across = min(sides, 3 if sides <= 6 else 4 if sides in (8, 12) else 5)
        down = ceil(sides / across)
        rows = sheet.centred(9999, 130 * down).rows(*[1] * down, gap=5)
        cells = [cell for row in rows for cell in row.columns(*[1] * across, gap=5)]
        for face, cell in zip(range(1, sides + 1), cells, strict=False):
            self._draw_key(ui, cell, throw, face)

    def _draw_key(self, ui: Ui, cell: Box, throw: Throw, face: int) -> None:
        warm = ui.area(cell, f"Face {face}", partial(self.press, face))
        ui.plate(cell, furniture.FELT._replace(rim=palette.GOLD if warm else None))
        if throw.sides == 6:
            _draw_die(ui, cell.inset(6), throw, face)
            return
        shown = face % 10 if throw.sides == 100 else face
        if _KEYS[face - 1] != str(shown):
            ui.label(cell.cut_right(19, 0), _KEYS[face - 1], 16, palette.GOLD)
        ui.label(cell, str(shown), min(40, cell.units[1] * 0.6), palette.CREAM, "bold", "centre")


def _entered_as(throw: Throw) -> tuple[int, int]:
    """How many dice are on the table, and their sides."""
    return (2, 10) if throw.sides == 100 else (throw.count, throw.sides)


def _draw_die(ui: Ui, box: Box, throw: Throw, face: int) -> None:
    if throw.sides in DIE_SIDES and throw.sides != 100:
        die = ui.app.studio.die(throw.sides, face, _COLOURS[throw.side], max(8, min(box.size)))
        die.draw(ui.surface, box.center)
    else:
        ui.label(box, str(face % 10), box.units[1] * 0.6, palette.CREAM, "bold", "centre")
