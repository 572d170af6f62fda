"""The umpire's hand (T13): it takes the place of the player's controls while it is on."""

from dataclasses import replace
from functools import partial

import pygame
from pygame.event import Event

from game.core import umpire
from game.core.battle import NOBODY, AnyBattle
from game.core.board import Point, inches
from game.core.errors import BadInput, IllegalChoice
from game.core.geometry import distance
from game.core.ruling import ATTACKS, Ruling
from game.saga.sentences import LONGEST, read_sentence, say_back
from game.scene.battle_scene import Page, Panels
from game.scene.board.camera import figure_at
from game.scene.board.marks import Ghost, Marks, Tape
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.ui.parts.battle.play import Play
from game.ui.screens.battle.blow_dialog import BlowDialog
from game.ui.toolkit import keys
from game.ui.toolkit.controls import Action, Controls
from game.ui.toolkit.dialogs import Ask, Menu
from game.ui.toolkit.widgets import Ui

KEY = "F2"  # every letter is some action's
_FIELD = "What happened"
_HELP = Page(
    "The umpire's hand",
    "Drag a figure anywhere, or onto a foe to say what the blow or shot did. Click one who fell "
    "or fled. Or type “Ulf hit Orm in the leg for 4”. K adds a note of your own to the report.",
)


class UmpiresHand:
    def __init__(self, play: Play, controls: Controls) -> None:
        self.app, self.play, self.controls = play.app, play, controls
        self.picked = NOBODY
        self.sentence = ""
        self._dragged = NOBODY
        self._grip = (0, 0)  # from the pointer to the middle of his base
        self._reading: Memo[tuple[Ruling | None, str]] = Memo()

    @property
    def battle(self) -> AnyBattle:
        return self.play.match.battle

    def rule(self, ruling: Ruling) -> None:
        """A blow before the first round begins it, with the striker's side to go first."""
        try:
            if not self.battle.round and ruling.verb in (*ATTACKS, "close"):
                self.play.rule(Ruling("round", side=self.battle.figures[ruling.figure].side))
            self.play.rule(ruling)
        except IllegalChoice as refusal:
            self.app.notify(str(refusal))
        self.picked = NOBODY

    def undo(self) -> None:
        if self.play.runner.can_undo:
            self.play.undo()
        self.picked = NOBODY

    def fight_on(self) -> None:
        """The ruling that ended the battle stands, and the battle goes on all the same."""
        if ending := self.play.match.latest_ruling:
            self.play.undo()
            self.rule(Ruling("fight-on"))
            self.rule(ending)
            self.play.playback.skip()

    def cancel(self) -> bool:
        """Put down whatever is held. Returns whether anything was."""
        held = self.picked != NOBODY or self.play.view.measuring or bool(self.sentence)
        if self.play.view.measuring:
            self.play.view.toggle_tape()
        self.picked, self._dragged, self.sentence = NOBODY, NOBODY, ""
        return held

    # Pointing

    def pick(self, number: int) -> None:
        """A figure has been clicked, on the board or in the roster."""
        if self._is_foe(self.picked, number):
            self._ask_about_blow(self.picked, number)
        else:
            self.picked = NOBODY if number == self.picked else number

    def _is_foe(self, number: int, other: int) -> bool:
        if NOBODY in (number, other) or self.battle.result:
            return False
        first, second = self.battle.figures[number], self.battle.figures[other]
        return first.side != second.side and first.on_table and second.on_table

    def _ask_about_blow(self, number: int, foe: int) -> None:
        self.picked = NOBODY
        self.app.push(BlowDialog(self.play, number, foe, self.rule))

    @property
    def _over(self) -> int:
        view = self.play.view
        if view.aim is None:
            return NOBODY
        return figure_at(view.camera, self.battle, view.camera.to_pixel(view.aim), fallen=True)

    @property
    def _held(self) -> int:
        dragging = self._dragged != NOBODY and self.play.view.dragging
        return self._dragged if dragging else self.picked

    @property
    def _spot(self) -> Point | None:
        """Where the held figure would be put down."""
        aim, held = self.play.view.aim, self._held
        if aim is None or held == NOBODY:
            return None
        x, y = self._grip if held == self._dragged else (0, 0)
        return umpire.room_for(self.battle, self.battle.figures[held], (aim[0] + x, aim[1] + y))

    def handle(self, event: Event) -> bool:
        view = self.play.view
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if key == "Enter" and view.aim:
            view.pin_tape(view.aim) if view.measuring else self._click()
            return True
        if key.removeprefix("Shift+") in keys.ARROWS:
            self.controls.focus = None  # the arrows belong to the board
        if view.handle(event, pans=self._dragged == NOBODY):
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._take_hold(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            if self._dragged != NOBODY and view.dragging:
                self._drop(self._dragged)
            self._dragged = NOBODY
            if view.clicked(event):
                self._click()
        return False

    def _take_hold(self, pixel: tuple[int, int]) -> None:
        view = self.play.view
        if view.camera.view.collidepoint(pixel) and view.aim and not view.measuring:
            self.play.playback.skip()
            if (over := self._over) != NOBODY:
                x, y = self.battle.figures[over].at
                self._dragged, self._grip = over, (x - view.aim[0], y - view.aim[1])

    def _drop(self, number: int) -> None:
        if self._is_foe(number, self._over):
            self._ask_about_blow(number, self._over)
        elif spot := self._spot:
            self.rule(Ruling("move", number, to=spot))

    def _click(self) -> None:
        """With a man in hand, a click on the fallen is meant for the ground where they lie."""
        over = self._over
        if over != NOBODY and (self.picked in (NOBODY, over) or self.battle.figures[over].on_table):
            self.pick(over)
        elif self.picked != NOBODY:
            self._drop(self.picked)

    def _aim_next(self) -> None:
        view = self.play.view
        if spots := [figure.at for figure in self.battle.figures if figure.on_table]:
            self.controls.focus = None
            view.jump(spots[(spots.index(view.aim) + 1) % len(spots) if view.aim in spots else 0])

    # Typing

    @property
    def reading(self) -> tuple[Ruling | None, str]:
        """What the sentence means and how that is said, or else why it means nothing."""
        return self._reading.get((self.sentence, self.play.runner.changes), self._read)

    def _read(self) -> tuple[Ruling | None, str]:
        rules, battle = self.play.match.rules, self.battle
        try:
            ruling = read_sentence(rules, battle, self.sentence)
        except BadInput as bad:
            return None, str(bad)
        if refusal := umpire.refusal(rules, battle, ruling):
            return None, refusal
        return ruling, say_back(rules, battle, ruling)

    def _say(self) -> None:
        ruling, words = self.reading
        if ruling:
            self.sentence = ""
            self.rule(ruling)
        elif self.sentence.strip():
            self.app.notify(words)

    # What is shown

    def picture(self) -> tuple[Marks, Panels]:
        play, battle, held, over = self.play, self.battle, self._held, self._over
        marks = Marks(selected=held, names=play.view.names)
        prompt = "The umpire: drag anybody anywhere, or onto a foe."
        if self.sentence.strip():
            ruling, prompt = self.reading
            if ruling:
                prompt = f"Enter: {prompt}"
                marks = replace(marks, selected=ruling.figure, target=ruling.target)
        elif battle.result:
            prompt = "The umpire: by the rules, it ended here."
        elif self._is_foe(held, over):
            prompt = f"{battle.figures[held].name} attacks {battle.figures[over].name}."
            tape = Tape((battle.figures[held].at, battle.figures[over].at), free=True)
            marks = replace(marks, target=over, tapes=(tape,))
        elif held != NOBODY:
            figure, spot = battle.figures[held], self._spot
            prompt = f"{figure.name}: choose a place or a foe."
            if not figure.on_table:
                prompt = f"{figure.name} is out of the fight."
            if spot and figure.on_table and (over != held or play.view.dragging):
                tape = Tape((figure.at, spot), inches(distance(figure.at, spot)))
                marks = replace(marks, ghost=Ghost(held, spot), tapes=(tape,))
        if play.view.keyboard and play.view.aim:
            marks = replace(marks, spots=(play.view.aim,))
        if measured := play.view.tape:
            marks = replace(marks, tapes=(measured,))
        shown = next((n for n in (marks.target, held, over) if n != NOBODY), None)
        new_to_it = not (play.playback.busy or play.playback.frame.blow)
        sheet = _HELP if shown is None and new_to_it else shown
        if play.playback.busy and held == NOBODY:
            sheet = None  # the blow is acted out there
        return marks, Panels(prompt=prompt, players=play.player_names, sheet=sheet)

    def draw_buttons(self, ui: Ui, box: Box, show_result: Action) -> None:
        play = self.play
        top, middle, typing, tools = box.rows(5, 4, 4, 4, gap=6)
        if self.battle.result:
            ui.button(top.union(middle), "Result", show_result, "Space", primary=True)
            ending = play.match.latest_ruling
            if ending and ending.verb != "win":
                ui.button(typing, "They fought on", self.fight_on, "F")
        else:
            self._draw_time(ui, top)
            self._draw_fates(ui, middle)
            self._draw_field(ui, typing)
        undo, off = tools.columns(1, 1.3, gap=6)
        rolled = "" if play.runner.can_undo else "There is nothing to take back since the last die."
        ui.button(undo, "Undo", self.undo, "U", disabled=rolled)
        ui.button(off, "Hand off", partial(play.hold, False), KEY, lit=True)
        ui.key("Ctrl+Z", self.undo)
        ui.key("N", self._aim_next)
        ui.key("Backspace", play.playback.skip)

    def _draw_time(self, ui: Ui, row: Box) -> None:
        if self.battle.round:
            ui.button(row, "Next round", partial(self.rule, Ruling("round")), "Space", primary=True)
        else:
            ui.button(row, "Begin round 1", self._ask_who_starts, "Space", primary=True)

    def _draw_fates(self, ui: Ui, row: Box) -> None:
        def button(box: Box, label: str, ruling: Ruling, key: str) -> None:
            ui.button(box, label, partial(self.rule, ruling), key)

        if (number := self.picked) == NOBODY:
            turn, won = row.columns(1, 1, gap=6)
            button(turn, "Next turn", Ruling("turn"), "E")
            ui.button(won, "Who won", self._ask_who_won, "W")
        elif self.battle.figures[number].on_table:
            fell, fled, more = row.columns(1, 1, 1.1, gap=6)
            button(fell, "Fell", Ruling("fall", number), "F")
            button(fled, "Fled", Ruling("flee", number), "L")
            ui.button(more, "More", partial(self._ask_what_else, number), "M")
        else:
            button(row, "Stood up again", Ruling("stand", number), "S")

    def _draw_field(self, ui: Ui, row: Box) -> None:
        hint = "Or type what happened (T)"
        ui.field(row, _FIELD, self.sentence, partial(setattr, self, "sentence"), LONGEST, hint)
        ui.key("T", partial(setattr, self.controls, "focus", (_FIELD, 0)))
        if self.sentence or self.controls.focus == (_FIELD, 0):
            ui.key("Enter", self._say)

    def _offer(
        self, title: str, rulings: list[tuple[str, Ruling]], *more: tuple[str, Action]
    ) -> None:
        entries = [(label, partial(self.rule, ruling)) for label, ruling in rulings]
        self.app.push(Menu(self.app, title, [*entries, *more]))

    def _ask_who_starts(self) -> None:
        sides = enumerate(self.battle.setup.sides)
        self._offer("Who went first?", [(side.name, Ruling("round", side=n)) for n, side in sides])

    def _ask_who_won(self) -> None:
        wins = [
            (side.name, Ruling("win", side=n)) for n, side in enumerate(self.battle.setup.sides)
        ]
        self._offer("Who won?", [*wins, ("Nobody: it was a draw", Ruling("win"))])

    def _ask_what_else(self, number: int) -> None:
        rules, figure = self.play.match.rules, self.battle.figures[number]
        injuries = rules.umpiring.injuries.items()
        rulings = [(label, Ruling("injure", number, place=each)) for each, label in injuries]
        rulings.append(("Back in the fight", Ruling("stand", number)))
        possible = [each for each in rulings if not umpire.refusal(rules, self.battle, each[1])]
        title, left = f"{rules.strength_name} left", rules.strength(figure.profile)[0]
        ask = Ask(self.app, title, "", partial(self._set_strength, number, left), 2)
        self._offer(
            figure.name,
            possible,
            (f"Correct the {rules.strength_name}", partial(self.app.push, ask)),
        )

    def _set_strength(self, number: int, had: int, typed: str) -> None:
        if not typed.isdecimal():
            self.app.notify(f"“{typed}” is not a number.")
        elif (left := int(typed)) < had:
            self.rule(Ruling("hurt", number, amount=had - left))
        elif left > had:
            self.rule(Ruling("stand", number, amount=left))
