"""What has just happened, told a line at a time while its dice roll."""

from functools import partial
from itertools import accumulate
from math import sin

import pygame
from msgspec.structs import replace
from pygame import Rect

from game import campaign
from game.campaign.state import Entry, Feud
from game.core.battle import NOBODY
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.ui.screens.feud.progress import Progress
from game.ui.toolkit.widgets import Ui

_ROLL, _LOOK = 0.7, 0.6  # seconds for dice to come to rest, and then to take them in
_PAUSE = 0.2  # after a line with no dice
_DIE = 46
_COLOURS = {0: "red", 1: "blue", NOBODY: "bone"}
RESULTS = ("won", "lost", "drawn", "conceded", "prevails", "stalemate")
_WEIGHTY = (*RESULTS, "dead", "dies-well", "maimed", "outlawed", "ending")


def draw_dice(ui: Ui, box: Rect, entry: Entry, rolling: float) -> None:
    """`rolling` runs from 1, as they leave the hand, to 0."""
    sides, count = int(entry.facts.get("sides", 6)), len(entry.dice)
    size = round(min(box.height * 1.15, box.width / (0.76 * count + 0.1)))
    for place, face in enumerate(entry.dice):
        x, y = box.centerx + (place - (count - 1) / 2) * size * 0.76, float(box.centery)
        face = (face - 1 + int(rolling * 9) * (2 * place + 1)) % sides + 1
        picture = ui.studio.die(sides, face, _COLOURS[entry.house], size).surface
        if rolling:
            picture = pygame.transform.rotozoom(picture, rolling**2 * (500 + 170 * place), 1)
            x += rolling**2 * size * 1.6
            y -= abs(sin(rolling * 8 + place)) * rolling * size * 0.45
        ui.surface.blit(picture, picture.get_rect(center=(x, y)))


class News:
    def __init__(self, progress: Progress) -> None:
        self.progress, self.app = progress, progress.app
        self._answers = progress.answers
        self._clock = 0.0
        self._begun = 0  # lines whose dice have been heard
        self._following = True  # whether the newest line is kept in view

    @property
    def entries(self) -> list[Entry]:
        return self.progress.news

    def _ends(self) -> list[float]:
        """When each line gives way to the next."""
        return list(accumulate(_ROLL + _LOOK if it.dice else _PAUSE for it in self.entries))

    def shown(self) -> list[tuple[Entry, float]]:
        """The lines begun so far, each with how much of its roll is still to come."""
        self._follow()
        lines = []
        for entry, end in zip(self.entries, self._ends(), strict=True):
            left = (end - (_LOOK if entry.dice else _PAUSE) - self._clock) / _ROLL
            if left <= bool(entry.dice):
                lines.append((entry, max(0.0, left)))
        return lines

    @property
    def rolling(self) -> bool:
        """Whether any dice have still to be seen."""
        self._follow()
        lines = zip(self.entries, self._ends(), strict=True)
        return any(entry.dice and self._clock < end for entry, end in lines)

    @property
    def telling(self) -> bool:
        return self.rolling or len(self.shown()) < len(self.entries)

    def so_far(self) -> Feud:
        """The feud with each man as he was until his news is told, to give no roll away."""
        feud, before = self.progress.feud, self.progress.before.men
        if not self.rolling:
            return feud
        settled = sum(not left for _, left in self.shown())
        untold = {entry.man for entry in self.entries[settled:]}
        men = list(feud.men)
        for number in untold - {NOBODY}:
            known = number < len(before)
            men[number] = before[number] if known else replace(men[number], fate="left")
        return replace(feud, men=tuple(men))

    def latest_roll(self) -> tuple[Entry, float]:
        """While dice are `rolling`. Before the first are thrown, they wait at the tray's edge."""
        first = next(entry for entry in self.entries if entry.dice), 1.0
        return next((line for line in reversed(self.shown()) if line[0].dice), first)

    def draw_tray(self, ui: Ui, box: Box) -> None:
        """The latest dice, large."""
        ui.plate(box, furniture.FRAME)
        ui.plate(box.inset(10), furniture.FELT)
        feud, (entry, rolling), felt = self.progress.feud, self.latest_roll(), box.inset(20)
        whose = feud.houses[entry.house].name if entry.man == NOBODY else feud.men[entry.man].name
        ui.heading(felt.cut_top(44, 0), whose, 34, "centre")
        words = felt.cut_bottom(60, 0)
        if not rolling:
            ui.paragraph(words, campaign.words(feud, entry), 23, palette.CREAM, "bold", "centre")
        draw_dice(ui, felt.centred(320, 120), entry, rolling)

    def skip(self) -> None:
        self._follow()
        self._clock, self._begun = max(self._ends(), default=0), len(self.entries)

    def _follow(self) -> None:
        if self._answers != self.progress.answers:
            self._answers, self._clock, self._begun = self.progress.answers, 0, 0
            self._following = True

    def update(self, dt: float) -> None:
        if self.app.settings.reduced_motion:
            self.skip()
        elif self.telling:
            self._clock += dt * self.app.settings.speed
        begun = len(self.shown())
        if any(entry.dice for entry in self.entries[self._begun : begun]):
            self.app.sound.play("dice")
        self._begun = begun

    def draw(self, ui: Ui, sheet: Box) -> None:
        feud, lines = self.progress.feud, self.shown()
        with ui.scroll(sheet, "news") as page:
            top = page.top
            for entry, rolling in lines:
                self._draw_line(ui, page, entry, campaign.words(feud, entry), rolling)
            if self._following or self.telling:
                ui.scroll_to("news", page.top - top)
        self._following = self.telling

    def _draw_line(self, ui: Ui, page: Box, entry: Entry, words: str, rolling: float) -> None:
        style = ui.style(21, palette.INK, "bold" if entry.kind in _WEIGHTY else "text")
        for_dice = 36 * len(entry.dice) + 8 if entry.dice else 0
        room = page.width - ui.px(52 + 54 + for_dice)
        tall = text.height(words, room, style)
        row = page.cut_top(max(_DIE, tall / ui.scale), 3)
        rule = row.cut_right(48, 6).centred(48, 30)
        if ui.area(rule, entry.rule, partial(self.app.go.rules, entry.rule)):
            ui.plate(rule, furniture.GOLD._replace(shadow=False))
        ui.label(rule, entry.rule, 18, palette.FADED_INK, "bold", "centre")
        face = row.cut_left(44, 8).centred(44, 44)
        if entry.man != NOBODY:
            ui.portrait(self.progress.shown(self.progress.feud.men[entry.man]), face)
        elif entry.house != NOBODY:
            furniture.badge(ui.surface, face.center, entry.house, "", ui.scale)
        if entry.dice:
            draw_dice(ui, row.cut_left(for_dice - 6, 6).centred(999, _DIE), entry, rolling)
        if not rolling:
            at = Rect(row.x, row.centery - tall // 2, room, tall)
            text.paragraph(ui.surface, words, at, style)
