"""The battle screen. The rules never wait for it: it shows their events at its own pace."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame.event import Event

from game.core import victory
from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle
from game.core.match import HUMAN, AnyMatch
from game.core.questions import Choice, Question
from game.core.real_dice import STORED_AS
from game.files.saves import Keeper
from game.rules import rule_set
from game.saga import prompt_of
from game.scene.battle_scene import Panels, Places, Scene
from game.scene.board.marks import Marks
from game.scene.drawing.boxes import Box
from game.scene.layout import Layout
from game.scene.playback import Playback
from game.ui.parts.battle.board_view import BoardView
from game.ui.parts.battle.flow import Flow
from game.ui.parts.battle.hand import Hand
from game.ui.parts.battle.panel_scroll import PanelScroll
from game.ui.parts.real_dice import DicePad, dice_of, request, target_of
from game.ui.parts.save_dialogs import NoteDialog
from game.ui.screens.battle.actions import ActionLine, lines_of
from game.ui.screens.battle.buttons import draw_buttons
from game.ui.screens.battle.dialogs import ActionsDialog, OrdersDialog
from game.ui.screens.battle.marking import Marker
from game.ui.screens.battle.menu import BattleMenu
from game.ui.screens.battle.pointer import Pointer
from game.ui.screens.battle.true_size import TrueSize
from game.ui.screens.result import ResultScreen
from game.ui.screens.rules import RulesScreen
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.screen import Screen
from game.workers import Job

if TYPE_CHECKING:
    from game.ui.toolkit.app import App
    from game.ui.toolkit.widgets import Ui

_TAPE = "Drag the tape between any two points."
_TAPE_BY_KEYS = "Move with the arrows. Enter fixes each end of the tape."
_LAST_LOOK = 1.2  # seconds on the final position before the result


def advise(battle: AnyBattle, question: Question) -> tuple[Choice, str]:
    from game.ai.hints import hint

    return hint(rule_set(battle.setup.rules), battle, question)


class BattleScreen(Screen):
    animated = True

    def __init__(
        self, app: "App", match: AnyMatch, keeper: Keeper | None = None, flow: Flow | None = None
    ) -> None:
        super().__init__(app)
        self.match = match
        self.keeper = keeper or Keeper(match)
        self.flow = flow or Flow(match, app.jobs)
        self.flow.orders.restore(self.keeper.state.get("orders"))
        self.scene = Scene(match.rules, app.studio)
        self.playback = Playback(match.record.start, match.events if keeper else ())
        self.view = BoardView(match.battle.setup.board)
        self.scroll = PanelScroll()
        self.pad, self.true_size = DicePad(self), TrueSize(self)
        self.pointer = Pointer(self)
        self.advising: Job | None = None
        self._seen = -1
        self._ended_for = 0.0
        self._lull_offered = -1
        self.flow.changed()
        self._refresh()

    # Keeping up with the match

    def _refresh(self) -> None:
        """Take in whatever the match has done since the last look."""
        if self._seen == self.flow.changes:
            return
        self._seen = self.flow.changes
        if self.hand:  # he has answered, so has done with the old lines
            self.scroll.to_newest()
        self.follow()
        self.pad.faces.clear()
        self.marker = Marker(self)
        asked = self.flow.asking.figures if self.flow.asking else ()
        self.pointer.start_afresh(self.marker.undecided or asked)
        self.keep()

    def follow(self) -> None:
        self.playback.follow(self.match.events, self.match.battle)

    def keep(self) -> None:
        self.keeper.state["orders"] = self.flow.orders.stored()
        self.keeper.state[STORED_AS] = dice_of(self.match).stored()
        if warning := self.keeper.save():
            self.app.notify(warning)

    @property
    def up_to_date(self) -> bool:
        """Whether the picture has reached the question: a phase's turn, or another's very event."""
        if self.playback.paused or ((question := self.flow.asking) and not question.phase):
            return not self.playback.busy
        shown, battle = self.playback.frame.battle, self.match.battle
        return (shown.round, shown.turn) == (battle.round, battle.turn)

    def catch_up(self) -> None:
        if not self.up_to_date:
            self.playback.skip()

    def update(self, dt: float) -> None:
        playback, settings = self.playback, self.app.settings
        hurrying = self.flow.hurrying
        self.flow.update(watched=not (playback.busy or playback.paused))
        self._refresh()
        if hurrying and not self.flow.asking:
            playback.skip()
        playback.speed, playback.reduced_motion = settings.speed, settings.reduced_motion
        for sound in playback.advance(dt):
            self.app.sound.play(sound)
        self.view.follow(playback, self.hand.figure if self.hand else None)
        if not playback.busy:
            self._at_rest(dt)

    def _at_rest(self, dt: float) -> None:
        battle = self.match.battle
        if battle.result:
            before, self._ended_for = self._ended_for, self._ended_for + dt
            if before < _LAST_LOOK <= self._ended_for:
                self.show_result()
        elif self.flow.asking and victory.lull(battle) and self._lull_offered != battle.last_attack:
            self._lull_offered = battle.last_attack
            self.offer_ending()

    def uncovered(self) -> None:
        if not self.view.keyboard:
            self.view.aim = None  # the mouse has moved on since

    def closed(self) -> None:
        self.flow.stop()
        self.app.studio.tidy()  # the next battle has other art

    # What the player does

    @property
    def hand(self) -> Hand | None:
        return self.pointer.hand

    def pick(self, number: int, verb: str = "") -> None:
        self.pointer.pick(number, verb)

    def action_lines(self) -> list[ActionLine]:
        return lines_of(self.hand, self.flow.answer, self.pick) if self.hand else []

    def undo(self) -> None:
        waiting = self.hand.question.figures if self.hand else ()
        self.flow.undo()
        self._refresh()
        self.playback.skip()
        if restored := [number for number in self.marker.undecided if number not in waiting]:
            self.pick(restored[0])

    @property
    def awaiting_hint(self) -> bool:
        return self.advising is not None and self.advising.running

    def hint(self) -> None:
        if (question := self.flow.asking) and not self.awaiting_hint:
            self.catch_up()
            show = partial(self._show_hint, self.flow.changes)
            self.advising = self.app.jobs.start(advise, self.match.battle, question, done=show)

    def _show_hint(self, changes: int, advice: tuple[Choice, str]) -> None:
        choice, words = advice
        if changes != self.flow.changes:
            return
        self.app.notify(words)
        if choice.figure != NOBODY:
            aimed = self.match.rules.actions[choice.verb].aim is not Aim.NOTHING
            self.pick(choice.figure, choice.verb if aimed else "")
            if choice.path:
                self.pointer.jump(choice.path[-1])
            elif aimed:
                self.pointer.jump(self.match.battle.figures[choice.target].at)

    def pause(self) -> None:
        self.playback.paused = not self.playback.paused

    def step(self) -> None:
        if not self.playback.busy:
            self.flow.update(watched=True)
            self._refresh()
        self.playback.step()

    def skip(self) -> None:
        if not self.flow.asking:
            self.flow.hurry()
        self.playback.skip()

    def seat(self, side: int, player: str) -> None:
        self.match.seat(side, player)
        self.flow.changed()

    def concede(self, side: int) -> None:
        self.match.concede(side)
        self.flow.changed()

    def offer_ending(self) -> None:
        def call_time() -> None:
            self.match.call_time()
            self.flow.changed()

        words = "Three rounds have gone by with no attack. End it now, as at the round limit (T12)?"
        self.app.push(Confirm(self.app, "A lull", words, "End the battle", call_time))

    def open(self, dialog: Callable[["BattleScreen"], Screen]) -> None:
        self.app.push(dialog(self))

    def open_actions(self) -> None:
        self.catch_up()
        self.open(ActionsDialog)

    def open_orders(self) -> None:
        question, players = self.flow.asking, self.match.players
        side = question.side if question else int(players[0] != HUMAN and players[1] == HUMAN)
        self.app.push(OrdersDialog(self, side))

    def bookmark(self) -> None:
        self.app.push(NoteDialog(self.app, partial(self.keeper.bookmark, self.playback.told)))

    def replay(self) -> None:
        from game.ui.screens.viewer.screen import ViewerScreen  # which leads back here, to play on

        self.app.push(ViewerScreen(self.app, self.match.record, self.keeper.bookmarks, self.keeper))

    def free_table(self) -> None:
        from game.ui.screens.free_table.screen import FreeTable  # which leads back here, to play on

        self.app.push(FreeTable(self.app, self.match.battle))

    def show_result(self) -> None:
        self._ended_for = _LAST_LOOK
        self.app.push(ResultScreen(self.app, self.match, self.keeper))

    def back(self) -> None:
        if self.view.measuring:
            self.view.toggle_tape()
        elif self.hand and self.hand.verb:
            self.pick(self.hand.figure.id)
        else:
            self.open_menu()

    def open_menu(self) -> None:
        self.open(BattleMenu)

    def handle(self, event: Event) -> bool:
        self._refresh()
        return self.pointer.handle(event)

    # Drawing

    def prompt(self) -> tuple[int, str]:
        """The side that must answer, and what it is asked."""
        match, question = self.match, self.flow.question
        asked = question.side if question and self.flow.asking else NOBODY
        if self.view.measuring:
            return asked, _TAPE_BY_KEYS if self.view.keyboard else _TAPE
        if (throw := self.pad.throw) and not self.playback.busy:
            return throw.side, request(match, throw)
        if self.awaiting_hint:
            return asked, "Asking the ravens for a hint."
        if not question or not self.up_to_date:
            return NOBODY, ""
        name = match.battle.setup.sides[question.side].name
        if self.flow.asking:
            return question.side, f"{name}: {prompt_of(match.battle, question)}"
        return NOBODY, f"The computer is playing {name}."

    def picture(self) -> tuple[Marks, Panels]:
        """What is marked on the board, and said beside it."""
        marks, sheet = self.marker.marks()
        if throw := self.pad.throw:
            marks = replace(marks, selected=throw.figure, target=target_of(self.match, throw))
        side, prompt = self.prompt()
        first, second = (player.capitalize() for player in self.match.players)
        return marks, Panels(
            prompt=prompt,
            asking=side,
            players=(first, second),
            sheet=sheet,
            roster_scroll=self.scroll.rosters,
            saga_scroll=self.scroll.saga,
        )

    def layout(self, ui: "Ui") -> Layout:
        return self.true_size.layout(ui)

    def draw(self, ui: "Ui") -> None:
        self._refresh()
        layout, frame = self.layout(ui), self.playback.frame
        marks, panels = self.picture()
        places = self.scene.draw(ui.surface, layout, self.view.camera, frame, marks, panels)
        self.scroll.follow(frame.battle, marks.selected, places)
        if layout.panels:
            self.draw_controls(ui, layout, places)
        elif drawer := self.true_size.draw_drawer(ui, rolling=bool(self.pad.throw)):
            self.draw_controls(ui, drawer, places)

    def draw_controls(self, ui: "Ui", layout: Layout, places: Places) -> None:
        ui.button(Box(layout.menu), "Menu", self.open_menu, "Esc")
        ui.key("Esc", self.back)
        if throw := self.pad.throw:
            self.pad.draw(ui, layout, throw)
        else:
            draw_buttons(ui, self, Box(layout.controls))
        self.scroll.declare(ui, layout, places, self.pick, newest_key="End")
        ui.key("N", self.pointer.pick_next)
        ui.key("A", self.pointer.aim_next)
        ui.key("K", self.bookmark)
        ui.key("Ctrl+Z", self.undo)
        ui.key("F1", lambda: self.app.push(RulesScreen(self.app)))
