"""The participation game: visitors have a figure or two each, and the computer has the rest."""

from collections.abc import Mapping
from dataclasses import replace as amend
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.core.battle import AnyBattle
from game.core.match import HUMAN, AnyMatch
from game.core.questions import DONE, Choice, Question
from game.core.stage import Stage
from game.saga import prompt_of
from game.scene.battle_scene import Panels
from game.scene.board.marks import Marks
from game.scene.drawing.boxes import Box
from game.ui.parts.battle.flow import Flow, Phase
from game.ui.screens.convention.battles import Visit
from game.ui.screens.convention.claims import Claims, Muster
from game.ui.toolkit.widgets import Ui
from game.workers import Jobs

if TYPE_CHECKING:
    from game.ui.screens.convention.screen import Convention


class PartyFlow(Flow):
    """Puts a side's question to each of its visitors in turn, and last to the computer."""

    def __init__(self, match: AnyMatch, jobs: Jobs, claims: Claims) -> None:
        super().__init__(match, jobs)
        self.claims = claims
        self.break_before: int | None = None  # the round that waits for people to come and go
        self._done: set[tuple[Phase, int]] = set()  # figures whose part in a phase is over

    @property
    def on_a_break(self) -> bool:
        match = self.match
        due = self.break_before is not None and match.battle.round >= self.break_before
        return due and super().question is not None and not match.record.pending

    @property
    def question(self) -> Question | None:
        whole = super().question
        if whole is None or self.on_a_break:
            return None
        left = self._left(whole) or whole.figures
        owners = self.claims.owners
        owner = next((owners[number] for number in left if number in owners), None)
        return replace(whole, figures=tuple(n for n in left if owners.get(n) == owner))

    def player(self, question: Question) -> str:
        return HUMAN if question.figures[0] in self.claims.owners else "thrall"

    def undo(self) -> None:
        self._done.clear()
        super().undo()

    def _phase(self, question: Question) -> Phase:
        """Each visitor's part is a phase of its own, so that nobody finishes another's."""
        round_, turn, side, topic = super()._phase(question)
        return round_, turn, side, f"{topic} {self.claims.owners.get(question.figures[0], '')}"

    def _left(self, whole: Question) -> tuple[int, ...]:
        phase = super()._phase(whole)
        return tuple(number for number in whole.figures if (phase, number) not in self._done)

    def _give(self, choice: Choice) -> None:
        whole, own = super().question, self.question
        if whole and own and choice.verb == DONE:
            phase = super()._phase(whole)
            self._done |= {(phase, number) for number in own.figures}
            if self._left(whole):
                return
            self._done = {each for each in self._done if each[0] != phase}
        super()._give(choice)


class Party(Visit):
    def __init__(self, convention: "Convention", match: AnyMatch, claims: Claims) -> None:
        self.claims, self.turns = claims, PartyFlow(match, convention.app.jobs, claims)
        super().__init__(
            convention, match, 60 * convention.host.party_clock or None, flow=self.turns
        )

    @property
    def visitors(self) -> Mapping[int, str]:
        return self.claims.credits

    def toggle_break(self) -> None:
        wanted = self.turns.break_before is None
        self.turns.break_before = self.match.battle.round + 1 if wanted else None
        self.flow.changed()
        if wanted:
            self.app.notify("People may join or leave when this round ends.")

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.turns.on_a_break and not self.playback.busy:
            self.app.push(Muster(self.app, self.match.battle, self.claims, self._play_on))

    def _play_on(self, battle: AnyBattle) -> None:
        def rename(stage: Stage[Any]) -> None:
            stage.update(figures=battle.figures)

        self.turns.break_before = None
        self.match.edit("names", rename)
        self.flow.changed()

    def prompt(self) -> tuple[int, str]:
        side, words = super().prompt()
        question, battle = self.flow.asking, self.match.battle
        if question and side == question.side:
            visitor = self.claims.owners[question.figures[0]]
            names = " and ".join(battle.figures[number].name for number in question.figures)
            who = visitor if names == visitor else f"{visitor}, with {names}"
            words = f"{who}: {prompt_of(battle, question)}"
        return side, words

    def advice(self) -> str:
        question, advice = self.flow.asking, super().advice()
        if question and advice:
            return f"{self.claims.owners[question.figures[0]]}! {advice}"
        return advice

    def picture(self) -> tuple[Marks, Panels]:
        marks, panels = super().picture()
        first, second = (
            "Visitors" if self.claims.on(self.match.battle, s) else "Thrall" for s in (0, 1)
        )
        return amend(marks, names=True), amend(panels, players=(first, second))

    def draw_beside_caption(self, ui: Ui, caption: Box) -> None:
        column = caption.cut_right(180, 6)
        lit = self.turns.break_before is not None
        button = column if self.clock is None else column.cut_bottom(52, 6)
        ui.button(button, "Join or leave", self.toggle_break, lit=lit)
        ui.key("Ctrl+J", self.toggle_break)
        super().draw_beside_caption(ui, column)
