"""A bar that shows how fair a match is, worked out in the background."""

from msgspec.structs import replace

from game.analysis import fairness
from game.analysis.tally import Tally, interval
from game.core.errors import BadInput
from game.core.setup import Recruit, Setup, Side
from game.files.scenarios import load_setup
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.lab import charts
from game.ui.toolkit.app import App
from game.ui.toolkit.widgets import Ui
from game.workers import Job

_SETTLE = 0.8  # seconds without a change before the work starts


class Fairness:
    """Call `draw` every frame, and `stop` on leaving. It starts afresh when the match changes."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.finished = False
        self._setup: Setup | None = None
        self._since = 0.0
        self._job: Job | None = None
        self._tally: Tally | None = None

    @property
    def tally(self) -> Tally | None:
        return self._tally or (self._job.progress if self._job else None)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def draw(self, ui: Ui, box: Box, setup: Setup | None) -> None:
        """The first side's share of the wins fills the bar from the left."""
        self._follow(setup)
        if not (tally := self.tally):
            ui.plate(box, furniture.WELL)
            words = "No estimate" if self.finished or not setup else "Weighing the odds…"
            ui.label(box.inset(8, 0), words, 20, palette.DIM, align="centre")
            return
        points = fairness.points(tally)
        low, high = interval(points, tally.games)
        share = round(100 * points / tally.games)
        charts.split_bar(ui, box, points / tally.games)
        words = f"{fairness.in_a_word(tally)}: {share} to {100 - share}, ±{50 * (high - low):.0f}"
        furniture.tag(ui.surface, words, box.center, ui.scale, size=19)

    def _follow(self, setup: Setup | None) -> None:
        if setup != self._setup:
            self.stop()
            self._setup, self._since = setup, self.app.time
            self._tally, self.finished = None, False
        if setup and not (self._job or self.finished) and self.app.time - self._since >= _SETTLE:
            self._job = self.app.jobs.start(
                fairness.estimate, setup, done=self._finish, failed=lambda _: self._finish(None)
            )

    def _finish(self, tally: Tally | None) -> None:
        self._tally, self._job, self.finished = tally, None, True


class BandFairness(Fairness):
    """How one band would do as the first side of the default scenario."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._scenarios: dict[str, Setup | None] = {}

    def draw_band(self, ui: Ui, box: Box, band: Side, rules: str) -> None:
        if rules not in self._scenarios:
            try:
                self._scenarios[rules] = load_setup(rules=rules)
            except BadInput:
                self._scenarios[rules] = None
        if setup := self._scenarios[rules]:
            own, rival = setup.sides
            ui.label(box.cut_top(20, 2), f"Against {rival.name}", 18, palette.DIM, align="centre")
            # Names and paint win no fights, so changing them starts no new estimate.
            men = tuple(Recruit("A man", man.kit, man.kits) for man in band.recruits)
            setup = replace(setup, sides=(replace(own, recruits=men), rival))
        self.draw(ui, box, setup)
