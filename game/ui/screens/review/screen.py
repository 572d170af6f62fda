"""The review: how much was dice, and a side's costliest choices beside better ones."""

from collections.abc import Iterable
from functools import partial

from game.analysis.dice_share import Shares
from game.analysis.review import Mistake, Progress, Review, review_of
from game.core.english import the
from game.core.match import HUMAN
from game.core.record import Record
from game.files.saves import Bookmark
from game.rules import rule_set
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts import playing_on, still_battle
from game.ui.parts.record_job import RecordJob
from game.ui.screens.review import words
from game.ui.screens.review.boards import ChoiceBoard
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui


def _first_side(record: Record) -> int:
    """The player's. Between two people or two computers it is the loser's."""
    seats, result = record.seats(), record.latest().result
    if seats.count(HUMAN) == 1:
        return seats.index(HUMAN)
    return 1 if result and result.winner == 0 else 0


class ReviewScreen(Screen):
    def __init__(self, app: App, record: Record, bookmarks: Iterable[Bookmark] = ()) -> None:
        super().__init__(app)
        self.record, self.bookmarks = record, list(bookmarks)
        self.setup, self.seats = record.start.setup, record.seats()
        self.rules, self.last = rule_set(self.setup.rules), record.latest()
        self.reviews: dict[int, Review] = {}
        self.job: RecordJob | None = None
        self._boards = [ChoiceBoard(self.rules, app.studio) for _ in range(2)]
        self.look_at(_first_side(record))

    def look_at(self, side: int) -> None:
        self.closed()
        self.side, self.shown = side, 0
        if side not in self.reviews:
            self.job = RecordJob(
                self.app.jobs, review_of, self.record, side, done=self._done, failed=self._failed
            )

    def _done(self, review: Review) -> None:
        self.job, self.reviews[review.side] = None, review

    def _failed(self, error: Exception) -> None:
        self.job = None
        raise error

    def closed(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None

    def show(self, place: int) -> None:
        self.shown = place

    def play_on(self, mistake: Mistake, with_the_better: bool) -> None:
        """He has the side that was reviewed, and the other stays with whoever had it."""
        fork, players = mistake.fork, playing_on.players_for(self.record)
        players[self.side] = HUMAN
        moment = sum(len(entry.events) for entry in self.record.line()[: fork.step])
        marks = [mark for mark in self.bookmarks if mark.moment <= moment]
        autosaver = playing_on.branch(self.record, fork.step, players, marks)
        if with_the_better and fork.other:
            autosaver.match.answer(fork.other)
        self.app.go.battle(autosaver.match, autosaver, shown_from=moment)
        if not (with_the_better and fork.other):
            name, deed = (
                fork.battle.figures[fork.figure].name,
                words.deed(self.rules, fork, fork.other),
            )
            self.app.notify(f"For {name}, the better choice was: {deed}.")

    @property
    def _is_his(self) -> bool:
        return self.seats.count(HUMAN) == 1 and self.seats[self.side] == HUMAN

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page(f"Review: {self.setup.title}")
        ui.button(foot.cut_left(200), "Other side", partial(self.look_at, 1 - self.side), "S")
        review = self.reviews.get(self.side)
        progress = (self.job and self.job.progress) or Progress(0.0, None)
        self._draw_sentence(ui, body.cut_top(138, 10), review, progress.shares)
        if review and review.mistakes:
            self._draw_mistakes(ui, body, foot, review.mistakes)
            return
        line = body.cut_top(64).centred(1000, 64)
        if review:
            ui.paragraph(line, words.nothing_costly(review), 23, palette.CREAM, align="centre")
        elif self.job:
            ui.progress(line.centred(640, 46), progress.done, "Trying other choices")
        else:
            ui.label(line, "The review could not be finished.", 23, align="centre")
        still_battle.draw_battle(ui, body, self.rules, self.last)

    def _draw_sentence(
        self, ui: Ui, box: Box, review: Review | None, shares: Shares | None
    ) -> None:
        sheet, band = ui.panel(box, furniture.PARCHMENT), the(self.setup.sides[self.side].name)
        whose = "Your chance of winning" if self._is_his else f"The chance of {band}"
        sentence = f"{words.dice_alone(shares, whose)}…" if shares else "Weighing the dice…"
        if review:
            sentence, rest = words.dice_and_play(review, whose), words.the_rest(review)
            ui.label(sheet.cut_bottom(24, 0), rest, 19, palette.FADED_INK, align="centre")
        size = 28 if sheet.units[0] > 1300 else 24
        ui.paragraph(sheet, sentence, size, palette.INK, "bold", "centre")

    def _draw_mistakes(self, ui: Ui, body: Box, foot: Box, mistakes: tuple[Mistake, ...]) -> None:
        tabs = body.cut_top(46, 8).centred(480 * len(mistakes), 46)
        for place, tab in enumerate(tabs.columns(*[1] * len(mistakes), gap=6)):
            fork = mistakes[place].fork
            label = f"Round {fork.battle.round}: {fork.battle.figures[fork.figure].name}"
            ui.button(
                tab, label, partial(self.show, place), str(place + 1), lit=place == self.shown
            )
        mistake = mistakes[self.shown]
        fork, made = mistake.fork, "You chose" if self._is_his else "Chosen"
        halves = zip(
            body.columns(1, 1, gap=20),
            self._boards,
            (fork.made, fork.other),
            ((made, palette.WARNING), (f"Better by {words.cost(mistake)}", palette.GOOD)),
            strict=True,
        )
        for box, board, choice, (heading, colour) in halves:
            ui.label(box.cut_top(26, 0), heading, 21, colour, "bold", "centre")
            deed = words.deed(self.rules, fork, choice)
            ui.label(box.cut_top(38, 4), deed, 30, palette.CREAM, "title", "centre")
            detail = words.detail(self.rules, fork, choice)
            ui.paragraph(box.cut_bottom(54, 6), detail, 19, align="centre")
            board.draw(ui, box, fork, choice)
        better, again = (partial(self.play_on, mistake, it) for it in (True, False))
        ui.button(foot.cut_right(240), "Try it", better, "Enter", primary=True)
        ui.button(foot.cut_right(230), "Choose again", again, "C")
