"""The participation game: visitors have a figure or two each, and the computer has the rest."""

from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from game.core.battle import AnyBattle, AnyFigure
from game.core.live_table import LiveTable
from game.core.match import HUMAN, AnyMatch
from game.core.questions import DONE, Choice, Question
from game.export.visitors.cards import Participant
from game.saga import prompt_of
from game.scene.battle_scene import Panels
from game.scene.board.marks import Marks
from game.scene.drawing.boxes import Box
from game.ui.parts.battle.play import Play
from game.ui.parts.battle.runner import MatchRunner, Phase
from game.ui.screens.convention.battles import Visit
from game.ui.screens.convention.claims import Claims
from game.ui.screens.convention.claims_screen import ClaimsScreen
from game.ui.screens.convention.offer import OfferDialog
from game.ui.screens.convention.organiser import Organiser
from game.ui.toolkit.widgets import Ui
from game.workers import Jobs


class PartyRunner(MatchRunner):
    """Puts a side's question to each of its visitors in turn, and last to the computer."""

    def __init__(self, match: AnyMatch, jobs: Jobs, claims: Claims) -> None:
        super().__init__(match, jobs)
        self.claims = claims
        self.break_before: int | None = None  # the round that waits for people to come and go
        self.answered_for: set[int] = set()  # lost figures, whose visitors have had an offer
        self._done: set[tuple[Phase, int]] = set()  # figures whose part in a phase is over

    @property
    def on_a_break(self) -> bool:
        match = self.match
        due = self.break_before is not None and match.battle.round >= self.break_before
        return due and super().question is not None and not match.record.pending

    @property
    def newly_lost(self) -> list[int]:
        """The claimed figures that have left the table, whose visitors have yet to be asked."""
        battle = self.match.battle
        lost = (number for number in self.claims.owners if not battle.figures[number].on_table)
        return (
            [] if battle.result else [number for number in lost if number not in self.answered_for]
        )

    @property
    def question(self) -> Question | None:
        whole = super().question
        if whole is None or self.on_a_break or self.newly_lost:
            return None
        left = self._left(whole) or whole.figures
        owners = self.claims.owners
        owner = next((owners[number] for number in left if number in owners), None)
        return structs.replace(whole, figures=tuple(n for n in left if owners.get(n) == owner))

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
        rest = super().question
        if rest and rest.phase and rest.figures and not self._left(rest):
            # Only those are left who chose to stand still, and they are not asked again.
            self._give(Choice(DONE, automatic=True))


class Party(Visit):
    def __init__(self, convention: Organiser, match: AnyMatch, claims: Claims) -> None:
        claims.settle(0)
        self.claims, self.runner = claims, PartyRunner(match, convention.app.jobs, claims)
        play = Play(convention.app, match, runner=self.runner)
        super().__init__(convention, play, 60 * convention.records.host.party_clock or None)

    @property
    def players(self) -> list[Participant]:
        return self.claims.players

    def again(self) -> None:
        self.convention.start_party(self.claims)

    def toggle_break(self) -> None:
        wanted = self.runner.break_before is None
        self.runner.break_before = self.match.battle.round + 1 if wanted else None
        self.runner.changed()
        if wanted:
            self.app.notify("People may join or leave when this round ends.")

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.play.playback.busy:
            return
        if lost := self.runner.newly_lost:
            self._offer_another(self.match.battle.figures[lost[0]])
        elif self.runner.on_a_break:
            self.app.push(ClaimsScreen(self.app, self.match.battle, self.claims, self._play_on))

    def _offer_another(self, lost: AnyFigure) -> None:
        battle, name = self.match.battle, self.claims.owners[lost.id]
        answered = partial(self._take_another, lost)
        if free := self.claims.free_for(battle, name, lost.side):
            self.app.push(
                OfferDialog(self.app, battle, self.claims.visitor(name), lost, free, answered)
            )
            return
        if name not in self.claims.standing(battle).values():
            self.app.notify(f"No figure is free, {name}. Stay for your card at the end!")
        answered(None)

    def _take_another(self, lost: AnyFigure, figure: AnyFigure | None) -> None:
        self.runner.answered_for.add(lost.id)
        if figure:
            self.claims.claim(self.match.battle, figure, self.claims.owners[lost.id])
            self.claims.settle(len(self.match.events))
        self.runner.changed()

    def _play_on(self, battle: AnyBattle) -> None:
        def rename(stage: LiveTable[Any]) -> None:
            stage.update(figures=battle.figures, setup=battle.setup)

        self.runner.break_before = None
        self.claims.settle(len(self.match.events))
        self.match.edit("names", rename)
        self.runner.changed()

    def _prompt(self, question: Question) -> str:
        """The question, put to a visitor by name."""
        battle, visitor = self.match.battle, self.claims.owners[question.figures[0]]
        names = " and ".join(battle.figures[number].name for number in question.figures)
        who = visitor if names == visitor else f"{visitor}, with {names}"
        return f"{who}: {prompt_of(battle, question)}"

    def advice(self) -> str:
        question, advice = self.runner.asking, super().advice()
        if question and advice:
            return f"{self.claims.owners[question.figures[0]]}! {advice}"
        return advice

    def amend(self, marks: Marks, panels: Panels) -> tuple[Marks, Panels]:
        marks, panels = super().amend(marks, panels)
        if (question := self.runner.asking) and panels.asking == question.side:
            panels = replace(panels, prompt=self._prompt(question))
        first, second = (
            "Visitors" if self.claims.on(self.match.battle, s) else "Thrall" for s in (0, 1)
        )
        return replace(marks, visitors=self.claims.worn), replace(panels, players=(first, second))

    def draw_beside_caption(self, ui: Ui, caption: Box) -> None:
        column = caption.cut_right(180, 6)
        lit = self.runner.break_before is not None
        button = column if self.clock is None else column.cut_bottom(52, 6)
        ui.button(button, "Join or leave", self.toggle_break, lit=lit)
        ui.key("Ctrl+J", self.toggle_break)
        super().draw_beside_caption(ui, column)
