"""How a battle ended, and the way to the next."""

from functools import partial

from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.kills import kills_by
from game.core.match import HUMAN, AnyMatch
from game.files.saves import Autosaver, Bookmark
from game.saga import line_of
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts import launch, still_battle
from game.ui.parts.quick import dealer, progress
from game.ui.parts.real_dice import dice_of
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_FATES = {"fighting": "Standing", "out": "Struck down", "went-home": "Went home"}


def deeds(battle: AnyBattle, figure: AnyFigure) -> str:
    """What became of a figure, and how many he took with him."""
    kills = len(kills_by(battle, figure))
    fate = _FATES.get(figure.fate, figure.fate.capitalize())
    if figure.fallen and figure.hurt_by not in (NOBODY, figure.id):
        fate = f"Felled by {battle.figures[figure.hurt_by].name}"
    return f"{kills} {'kill' if kills == 1 else 'kills'}. {fate}" if kills else fate


class ResultScreen(Screen):
    """Pushed over the finished battle's screen, to which Esc goes back."""

    def __init__(self, app: App, match: AnyMatch, autosaver: Autosaver | None = None) -> None:
        super().__init__(app)
        self.match, self.autosaver = match, autosaver
        self.ending = line_of(match.events[-1])
        self.quick = dealer.is_quick(app, match)
        self.progress = progress.load(app)

    def leave(self) -> None:
        """Close this screen, and the one beneath if it shows the same battle."""
        while self.app.screens and getattr(self.app.screen, "match", None) is self.match:
            self.app.pop()

    def rematch(self, players: tuple[str, str]) -> None:
        if self.quick and progress.level_faced(self.match):
            first, second = (it if it == HUMAN else self.progress.opponent for it in players)
            players = first, second
        again = launch.begin(self.match.record.start.setup, players, dice=dice_of(self.match))
        if self.quick:
            dealer.note_rematch(self.app, again)
        self.leave()
        self.app.go.battle(again)

    def another(self) -> None:
        fresh = dealer.next_match(self.app)
        self.leave()
        self.app.go.battle(fresh)

    def choose_opponent(self, level: str) -> None:
        progress.note_opponent(self.app, (HUMAN, level))
        self.progress = self.progress.against(level)

    @property
    def bookmarks(self) -> list[Bookmark]:
        return self.autosaver.bookmarks if self.autosaver else []

    def draw(self, ui: Ui) -> None:
        battle = self.match.battle
        body, foot = ui.page(battle.setup.title, back="The field")
        wide = max(290, min(body.units[0] * 0.23, 430))
        sides = body.cut_left(wide, 14), body.cut_right(wide, 14)
        self._draw_verdict(ui, body.cut_top(182, 12))
        if self.quick:
            self._draw_opponent(ui, body)
        review = partial(self.app.go.review, self.match.record, self.bookmarks)
        ui.button(body.cut_bottom(46, 8).centred(640, 46), "Review: dice or play?", review, "V")
        buttons = body.cut_bottom(46).centred(640, 46).columns(1, 1, 1, gap=8)
        app, record = self.app, self.match.record
        looks_back = {
            "Replay": lambda: app.go.viewer(record, self.bookmarks, self.autosaver),
            "Deeds": lambda: app.go.aftermath(record, self.bookmarks, self.autosaver),
            "Export": lambda: app.go.export(record, self.bookmarks, self.autosaver),
        }
        for (label, action), box in zip(looks_back.items(), buttons, strict=True):
            ui.button(box, label, action, label[0])
        still_battle.draw_battle(ui, body, self.match.rules, battle)
        for side, box in enumerate(sides):
            self._draw_side(ui, box, side)
        self._draw_foot(ui, foot)

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        players = self.match.players
        again, swapped = partial(self.rematch, players), partial(self.rematch, players[::-1])
        if self.quick:
            ui.button(foot.cut_right(290), "Another battle", self.another, "Enter", primary=True)
            ui.button(foot.cut_right(200), "Other side", swapped, "S")
            ui.button(foot.cut_right(180), "Rematch", again, "M")
        else:
            ui.button(foot.cut_right(260), "Rematch", again, "Enter", primary=True)
            if players[0] != players[1]:
                ui.button(foot.cut_right(220), "Swap sides", swapped, "S")
        ui.button(foot.cut_right(150), "Leave", self.leave, "L")

    def _draw_opponent(self, ui: Ui, body: Box) -> None:
        now, row = self.progress, body.cut_bottom(46, 8).centred(640, 46)
        levels = {level: f"Next opponent: {level}" for level in progress.LEVELS}
        ui.chooser(row, "", now.opponent, levels, self.choose_opponent)
        if level := now.suggestion:
            words = f"{now.wins_running} wins running. Try a {level}?"
            row = body.cut_bottom(46, 8).centred(640, 46)
            ui.button(row, words, partial(self.choose_opponent, level), "U", lit=True)

    def _draw_verdict(self, ui: Ui, box: Box) -> None:
        battle, sheet = self.match.battle, ui.panel(box, furniture.PARCHMENT)
        winner = battle.result.winner if battle.result else None
        colour = palette.INK if winner is None else palette.SIDE_ON_PAPER[winner]
        ui.label(sheet.cut_top(58, 0), self.ending.say, 44, colour, "title", "centre")
        facts = f"{self.match.rules.title} · round {battle.round} · seed {self.match.seed}"
        ui.label(sheet.cut_bottom(26, 0), facts, 19, palette.FADED_INK, align="centre")
        ui.paragraph(sheet, self.ending.why, 22, align="centre")

    def _draw_side(self, ui: Ui, box: Box, side: int) -> None:
        battle = self.match.battle
        men = battle.side(side)
        still_battle.draw_banner(ui, box.cut_top(52, 6), side, battle.setup.sides[side].name)
        line = box.cut_top(28, 6).inset(6, 0)
        left = sum(figure.fate in ("fighting", "escaped") for figure in men)
        ui.label(line.cut_right(110), f"{left} of {len(men)} left", 19, align="right")
        ui.label(line, launch.player_name(self.match.players[side]), 19, palette.DIM)
        save = partial(self.app.go.survivors, self.match, side)
        ui.button(box.cut_bottom(46), "Save the survivors", save, str(side + 1))
        height = max(56, min(box.units[1] / len(men) - 4.5, box.units[0] / 3.7))
        for figure, row in ui.rows(box, f"side {side}", men, height):
            still_battle.draw_man(ui, row, self.match.rules, battle, figure, deeds(battle, figure))
